package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import java.util.List;
import java.util.Optional;

/** Adapters in InfiniBand mode and in Ethernet mode cannot talk to each other. */
final class LinkLayer implements Check {
    private static final Finding WRONG = Finding.error(
            "link-layer-wrong",
            "The fabric's adapter has another link layer than it should.",
            "Check that the right adapter is present, and its LINK_TYPE in mlxconfig. On a cloud, replace the node.");

    @Override
    public String subject() {
        return "link layer";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        List<HostFacts> nodes = notes.withRdma(facts);
        for (HostFacts node : nodes) {
            node.size()
                    .filter(size -> size.fabric() != kind(node))
                    .ifPresent(size -> notes.add(
                            node,
                            WRONG.comparing(
                                    size.fabric().linkLayer() + " for " + size.name(),
                                    kind(node).linkLayer())));
        }
        Outlier.among(nodes, node -> Optional.of(kind(node).linkLayer())).stream()
                .filter(oddity -> oddity.node().size().isEmpty())
                .forEach(oddity -> oddity.note(notes, WRONG));
    }

    @Override
    public boolean stops(Finding error, BenchmarkNeeds needs, ClusterFacts facts) {
        return needs.paths().stream()
                .anyMatch(path -> facts.nodes().stream()
                                .flatMap(
                                        node -> path.ports(node.name()).stream().limit(1))
                                .map(port -> port.kind().linkLayer())
                                .distinct()
                                .count()
                        > 1);
    }

    private static RdmaPort.Kind kind(HostFacts node) {
        return node.ports().get(0).kind();
    }
}
