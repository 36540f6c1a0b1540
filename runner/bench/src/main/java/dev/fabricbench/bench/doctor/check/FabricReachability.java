package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.Link;
import dev.fabricbench.bench.doctor.facts.NodeState;
import dev.fabricbench.bench.doctor.facts.Survey;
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
    public void examine(Survey survey, Notes notes) {
        for (NodeState node : notes.among(
                notes.withPeers(survey.nodes()),
                node -> !node.reach().fabricLinks().isEmpty(),
                NO_LINK)) {
            if (!node.reach().fabricLinks().stream().allMatch(Link::wasTried)) {
                notes.skip(node, "both ping and bash are missing");
            }
        }
        Finding unreachable = Finding.error(
                        "fabric-unreachable",
                        "Nothing gets through over the fabric's interface.",
                        "Check that both ends are up and in one network and partition, and that no firewall drops everything.")
                .comparing("an answer to ping or TCP", "none");
        dead(survey).forEach(broken -> broken.note(notes, unreachable));
    }

    @Override
    public boolean stops(Finding error, Needs needs, Survey survey) {
        return dead(survey).stream()
                .anyMatch(broken -> error.hosts().contains(broken.suspect().name()) && broken.carries(needs.paths()));
    }

    private static List<BrokenLink> dead(Survey survey) {
        return BrokenLink.in(survey, link -> !link.byName() && link.wasTried() && !link.isAlive());
    }
}
