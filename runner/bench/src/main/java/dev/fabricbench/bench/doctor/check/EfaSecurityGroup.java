package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import java.util.List;

/** A security group that does not name itself drops EFA's packets, while IP works. Only the counters show it. */
final class EfaSecurityGroup implements Check {
    private static final String FIX =
            "Give the security group an inbound and an outbound rule for all traffic that name"
                    + " the group itself; 0.0.0.0/0 does not cover EFA.";

    @Override
    public String subject() {
        return "the EFA security group";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        boolean noneReceived = facts.nodes().stream()
                .allMatch(node -> node.ports().stream().allMatch(port -> counter(node, port, "rx_bytes") == 0));
        for (HostFacts node : notes.withPorts(facts, RdmaPort.Kind.EFA)) {
            List<RdmaPort> used = node.ports().stream()
                    .filter(port -> counter(node, port, "tx_bytes") > 0)
                    .toList();
            if (used.isEmpty()) {
                notes.skip(node, "nothing has been sent over EFA yet");
            }
            for (RdmaPort port : used) {
                // Acknowledgements are not counted, so the sender of a one-way test has received nothing either.
                boolean unanswered = counter(node, port, "unresponsive_remote_events")
                                + counter(node, port, "retrans_timeout_events")
                        > 0;
                if (counter(node, port, "rx_bytes") == 0
                        && (unanswered
                                || (noneReceived
                                        && facts.nodes().size() > 1
                                        && !node.settings().limited()))) {
                    notes.add(
                            node,
                            port.name(),
                            Finding.error("efa-security-group", "EFA has sent, and never received.", FIX)
                                    .comparing("rx_bytes above 0", "0"));
                } else if (counter(node, port, "unresponsive_remote_events") > 0) {
                    notes.add(
                            node,
                            port.name(),
                            Finding.warning(
                                            "efa-security-group",
                                            "EFA has met a peer that did not answer, as a dead one does not either.",
                                            FIX)
                                    .comparing("no unresponsive_remote_events", "some"));
                }
            }
        }
    }

    private static long counter(HostFacts node, RdmaPort port, String name) {
        return node.files(port).number("hw_counters/" + name).orElse(0L);
    }
}
