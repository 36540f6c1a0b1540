package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.results.Finding;

/** Nodes that all lack the same adapter or GPU can be found out only by what their size is sold with. */
final class KnownSize implements Check {

    @Override
    public String subject() {
        return "the size";
    }

    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts cluster, CheckResults results) {

        for (HostFacts node :
                results.among(cluster.nodes(), node -> node.settings().size().isPresent(), "no size is given")) {
            if (node.size().isEmpty()) {
                String size = node.settings().size().orElseThrow();
                results.add(
                        node,
                        new Finding(
                                "size-unknown",
                                Finding.Severity.INFO,
                                "The size " + size + " is unknown, so the nodes are held only against each other.",
                                "Check its spelling, and compare the adapters and GPUs with the cloud's table yourself."));
            }
        }
    }
}
