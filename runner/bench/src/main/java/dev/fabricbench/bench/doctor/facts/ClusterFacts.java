package dev.fabricbench.bench.doctor.facts;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.fabric.LeftOutPort;
import dev.fabricbench.bench.fabric.RdmaPort;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;

/** What was gathered from the nodes that answered, in the play's order. */
public record ClusterFacts(List<HostFacts> nodes) {
    /** Whether these are new nodes of ours, which get their keys from the set-up or the first MPI benchmark. */
    public boolean awaitsKeys() {
        return nodes.stream()
                .allMatch(node -> node.settings().managed() && !node.facts().has("ssh_key"));
    }

    public HostFacts node(String name) {
        return nodes.stream()
                .filter(node -> node.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The most that any node of the same size has of something. */
    public long most(HostFacts like, ToLongFunction<HostFacts> amount) {
        return nodes.stream()
                .filter(node -> node.settings().size().equals(like.settings().size()))
                .mapToLong(amount)
                .max()
                .orElse(0);
    }

    /**
     * The most that any node of the same size has of its rails. A node that has lost its fabric takes another network
     * for it, and is no measure for a node that has left that network out.
     */
    public long mostOnFabric(HostFacts like, ToLongFunction<HostFacts> amount) {
        Set<String> passedOver = like.hardware().fabric().leftOut().stream()
                .map(LeftOutPort::port)
                .filter(port -> port.active() && !like.ports().isEmpty())
                .map(RdmaPort::name)
                .collect(toSet());
        return most(
                like,
                node -> node.ports().stream().map(RdmaPort::name).allMatch(passedOver::contains)
                        ? 0
                        : amount.applyAsLong(node));
    }
}
