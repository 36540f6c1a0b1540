package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.ProbeOutput;
import dev.fabricbench.bench.results.Finding;
import java.util.Optional;

/** Any user can ask a GPU for the errors of its memory, also where the kernel's log is closed. */
final class EccErrors implements Check {
    private static final String UNCORRECTED = "ecc.errors.uncorrected.volatile.total";
    private static final String RESET = "Reset the GPU or reboot the node. If errors come again, replace it.";

    @Override
    public String subject() {
        return "ECC errors";
    }

    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts cluster, CheckResults results) {

        for (HostFacts node : results.among(
                results.withGpus(cluster.nodes()),
                node -> node.facts().has("nvidia_smi"),
                "nvidia-smi is missing or fails")) {
            ProbeOutput gpus = node.facts().under("gpu");
            if (gpus.names().stream()
                    .allMatch(gpu -> gpus.number(gpu + "/" + UNCORRECTED).isEmpty())) {
                results.skip(node, "the GPUs count no ECC errors");
            }
            gpus.names().forEach(gpu -> examine(gpus.under(gpu)).ifPresent(finding -> results.add(node, gpu, finding)));
        }
    }

    private static Optional<Finding> examine(ProbeOutput gpu) {
        if (says(gpu, "remapped_rows.failure")) {
            return Optional.of(Finding.error(
                    "gpu-hardware-error",
                    "The GPU has failed to remap bad memory.",
                    "Replace the GPU, or on a cloud the node."));
        }
        long errors = gpu.number(UNCORRECTED).orElse(0L);
        if (errors > 0) {
            return Optional.of(Finding.error(
                            "gpu-hardware-error", "The GPU's memory has had errors that could not be corrected.", RESET)
                    .comparing("none since the driver was loaded", Long.toString(errors)));
        }
        return Optional.of(Finding.warning(
                        "gpu-hardware-error", "The GPU has bad memory that it will remap at its next reset.", RESET))
                .filter(any -> says(gpu, "remapped_rows.pending"));
    }

    /** Drivers differ in how they say yes. */
    private static boolean says(ProbeOutput gpu, String field) {
        return gpu.text(field).filter(value -> value.matches("Yes|[1-9]\\d*")).isPresent();
    }
}
