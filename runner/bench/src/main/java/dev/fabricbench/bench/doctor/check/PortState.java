package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.InstanceSize;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;

/** Every port of the fabric should be active. */
final class PortState implements Check {
    @Override
    public String subject() {
        return "port state";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        for (HostFacts node : notes.withRdma(facts)) {
            long expected =
                    Math.max(node.size().map(InstanceSize::adapters).orElse(1), facts.most(node, PortState::active));
            // Where all nodes have as many active ports, the others probably have no cable.
            boolean isShort = active(node) < expected;
            for (RdmaPort port : node.ports()) {
                if (!port.active()) {
                    notes.add(node, port.name(), down(port, isShort).comparing("ACTIVE", state(node, port)));
                }
            }
        }
    }

    private static long active(HostFacts node) {
        return node.ports().stream().filter(RdmaPort::active).count();
    }

    private static Finding down(RdmaPort port, boolean isShort) {
        String message = "Port " + port.number() + " is not active.";
        String fix = port.state().equals("DOWN")
                ? "Check its cable and the switch's port. On a cloud, replace the node."
                : "The link is up, but no subnet manager has set it up. Check that one runs.";
        return isShort
                ? Finding.error("rdma-port-down", message, fix)
                : Finding.warning("rdma-port-down", message, fix);
    }

    private static String state(HostFacts node, RdmaPort port) {
        return port.state()
                + node.files(port)
                        .text("phys_state")
                        .map(text -> " (" + text.replaceFirst("^\\d+: ", "") + ")")
                        .orElse("");
    }
}
