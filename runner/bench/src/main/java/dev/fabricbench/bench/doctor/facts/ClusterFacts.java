package dev.fabricbench.bench.doctor.facts;

import java.util.List;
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
}
