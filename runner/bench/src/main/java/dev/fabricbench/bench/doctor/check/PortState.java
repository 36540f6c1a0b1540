package dev.fabricbench.bench.doctor.check;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.InstanceSize;
import dev.fabricbench.bench.fabric.LeftOutPort;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import java.util.List;
import java.util.Set;

/** Every port of the fabric should be active. */
final class PortState implements Check {
    @Override
    public String subject() {
        return "port state";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        Set<String> rails = facts.nodes().stream()
                .flatMap(node -> node.ports().stream())
                .filter(RdmaPort::active)
                .map(RdmaPort::name)
                .collect(toSet());
        for (HostFacts node : facts.nodes()) {
            // Without a link, a rail can look like a port that was never meant as one. The other nodes tell.
            List<RdmaPort> uncabled = node.hardware().fabric().uncabled();
            node.hardware().fabric().leftOut().stream()
                    .map(LeftOutPort::port)
                    .filter(port -> uncabled.contains(port)
                            || (!port.active()
                                    && rails.contains(port.name())
                                    && (active(node) < facts.most(node, PortState::active)
                                            || sharesNoRail(node, facts))))
                    .forEach(port -> notes.add(
                            node,
                            port.name(),
                            down(port, rails.contains(port.name())).comparing("ACTIVE", state(node, port))));
        }
        for (HostFacts node : notes.withRdma(facts)) {
            long expected = Math.max(
                    node.size().map(InstanceSize::adapters).orElse(1), facts.mostOnFabric(node, PortState::active));
            // Where all nodes have as many active ports, the others probably have no cable.
            boolean isShort = active(node) < expected;
            List<RdmaPort> inactive =
                    node.ports().stream().filter(port -> !port.active()).toList();
            // Where the names tell which port the others have active, it alone is at fault.
            boolean namesTell = inactive.stream().anyMatch(port -> rails.contains(port.name()));
            for (RdmaPort port : inactive) {
                boolean atFault = isShort && (!namesTell || rails.contains(port.name()));
                notes.add(node, port.name(), down(port, atFault).comparing("ACTIVE", state(node, port)));
            }
        }
    }

    private static boolean sharesNoRail(HostFacts node, ClusterFacts facts) {
        Set<String> own = node.ports().stream().map(RdmaPort::name).collect(toSet());
        return facts.nodes().stream()
                .filter(other -> !other.name().equals(node.name()))
                .flatMap(other -> other.ports().stream())
                .noneMatch(port -> own.contains(port.name()));
    }

    private static long active(HostFacts node) {
        return node.ports().stream().filter(RdmaPort::active).count();
    }

    private static Finding down(RdmaPort port, boolean isShort) {
        String message = "Port " + port.number() + " is not active.";
        String fix = port.state().equals("DOWN") || port.kind().onEthernet()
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
