package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.doctor.facts.NeighbourLink;
import dev.fabricbench.bench.results.Finding;
import java.util.List;

/** Each node should reach the next over every interface of the fabric. */
final class FabricReachability implements Check {
    static final String NO_LINK = "it shares no fabric interface with the next node";

    @Override
    public String subject() {
        return "reachability over the fabric";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        for (HostFacts node : notes.among(
                notes.withPeers(facts.nodes()),
                node -> !node.reach().fabricLinks().isEmpty(),
                NO_LINK)) {
            if (!node.reach().fabricLinks().stream().allMatch(NeighbourLink::wasTried)) {
                notes.skip(node, "ping is missing, and bash cannot stand in for it");
            }
        }
        Finding unreachable = Finding.error(
                        "fabric-unreachable",
                        "Nothing gets through over the fabric's interface.",
                        "Check that both ends are up and in one network and partition, and that no firewall drops everything.")
                .comparing("an answer to ping or TCP", "none");
        dead(facts).forEach(broken -> broken.note(notes, unreachable));
    }

    @Override
    public boolean stops(Finding error, BenchmarkNeeds needs, ClusterFacts facts) {
        return dead(facts).stream()
                .anyMatch(broken -> error.hosts().contains(broken.suspect().name()) && broken.carries(needs.paths()));
    }

    private static List<BrokenLink> dead(ClusterFacts facts) {
        return BrokenLink.in(facts, link -> !link.byName() && link.wasTried() && !link.isAlive());
    }
}
