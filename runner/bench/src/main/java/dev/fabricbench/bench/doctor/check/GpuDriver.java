package dev.fabricbench.bench.doctor.check;

import static java.util.Objects.requireNonNull;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.ProbeOutput;
import dev.fabricbench.bench.results.Finding;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The driver must answer, and be as new as the major version of the CUDA runtime asks. */
final class GpuDriver implements Check {
    /** By major version, from NVIDIA's table of minor version compatibility. */
    private static final Map<Integer, Integer> LEAST_DRIVER = Map.of(11, 450, 12, 525, 13, 580);

    @Override
    public String subject() {
        return "the GPU driver";
    }

    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts cluster, CheckResults results) {

        for (HostFacts node : results.withGpus(cluster.nodes())) {
            node.facts().text("nvidia_smi_error").ifPresent(said -> results.add(node, unlisted(said)));
            String driver = node.hardware().versions().getOrDefault("nvidia", "");
            Optional<Integer> branch = Stream.concat(Stream.of(driver), node.facts().under("libcuda").names().stream())
                    .filter(version -> version.matches("\\d{3,4}\\..*"))
                    .map(version -> Integer.valueOf(version.replaceFirst("\\..*", "")))
                    .max(Comparator.naturalOrder());
            boolean own =
                    !node.facts().under("cuda_runtime/environment").numbers().isEmpty();
            ProbeOutput runtimes = node.facts().under(own ? "cuda_runtime/environment" : "cuda_runtime/system");
            List<Integer> majors = runtimes.numbers().stream()
                    .filter(LEAST_DRIVER::containsKey)
                    .toList();
            if (branch.isEmpty() || majors.isEmpty()) {
                results.skip(node, "no CUDA runtime of a known version was found");
            } else if (branch.get() < requireNonNull(LEAST_DRIVER.get(majors.get(0)))) {
                int major = majors.get(0);
                Finding old = Finding.error(
                                "gpu-driver-old",
                                "The driver is too old for the runtime of CUDA " + major + ".",
                                "Install a newer driver, NVIDIA's cuda-compat package, or programs built for an older CUDA.")
                        .comparing(LEAST_DRIVER.get(major) + " or newer", driver)
                        .shownBy(runtimes.text(Integer.toString(major)).stream().toList());
                // A program may bring its own runtime in place of the system's.
                results.add(node, own ? old : old.asWarning());
            }
        }
    }

    /** A job or a container that was given no GPU finds none either. */
    private static Finding unlisted(String said) {
        Finding broken = Finding.error(
                        "gpu-driver-broken",
                        "nvidia-smi cannot list the GPUs.",
                        "In a job or a container, ask for GPUs. After an update of the driver, reboot. Otherwise look for NVRM in dmesg.")
                .comparing("a list of GPUs", said);
        return said.startsWith("No devices") ? broken.asWarning() : broken;
    }
}
