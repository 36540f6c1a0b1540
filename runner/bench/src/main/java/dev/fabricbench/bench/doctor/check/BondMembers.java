package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.Bond;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;

/** A bond that has lost a member stays active, and reports the rate that it always did. */
final class BondMembers implements Check {

    @Override
    public String subject() {
        return "bonds";
    }

    @Override
    public void examine(ClusterFacts cluster, CheckResults results) {

        for (HostFacts node : results.among(
                results.withRdma(cluster),
                node -> node.ports().stream().anyMatch(port -> port.bond().isPresent()),
                "no rail is a bond")) {
            for (RdmaPort port : node.ports()) {
                port.bond()
                        .filter(bond -> !bond.down().isEmpty())
                        .ifPresent(bond -> results.add(
                                node,
                                port.name(),
                                lost(bond)
                                        .comparing(
                                                String.join(", ", bond.members()) + " up",
                                                String.join(", ", bond.down()) + " down")));
            }
        }
    }

    private static Finding lost(Bond bond) {
        String fix =
                "Check the member's cable and the switch's port, and look at /proc/net/bonding/" + bond.name() + ".";
        return bond.shared()
                ? Finding.error("bond-member-down", "The bond has lost a member, and that share of its rate.", fix)
                : Finding.warning("bond-member-down", "The bond has lost its spare member.", fix);
    }
}
