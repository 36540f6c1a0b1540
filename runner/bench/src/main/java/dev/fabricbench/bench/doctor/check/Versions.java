package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.results.Finding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The node with another kernel, driver, firmware or library is the first suspect when one is slow. */
final class Versions implements Check {
    private static final Map<String, String> NAMES =
            Map.of("mpi", "MPI", "ucx", "UCX", "driver", "RDMA driver", "nvidia", "NVIDIA driver");

    @Override
    public String subject() {
        return "versions";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        List<HostFacts> nodes = notes.withPeers(facts.nodes());
        Set<String> components = new TreeSet<>();
        nodes.forEach(node -> components.addAll(versions(node).keySet()));
        for (String component : components) {
            Finding differs = Finding.warning(
                    "version-differs",
                    "The " + NAMES.getOrDefault(component, component) + " version differs from the other nodes'.",
                    "Install the same version everywhere, or make the node again from the others' image.");
            Outlier.among(nodes, node -> Optional.ofNullable(versions(node).get(component)))
                    .forEach(oddity -> oddity.note(notes, differs));
        }
    }

    /** The UCX beside the benchmark counts, where it is not the system's. */
    private static Map<String, String> versions(HostFacts node) {
        Map<String, String> versions = new HashMap<>(node.hardware().versions());
        node.facts().text("ucx_version").ifPresent(version -> versions.put("ucx", version));
        node.facts().text("mpi_version").ifPresent(version -> versions.put("mpi", version));
        return versions;
    }
}
