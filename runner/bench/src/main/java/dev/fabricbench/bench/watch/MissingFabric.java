package dev.fabricbench.bench.watch;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the nodes that the others must reach by TCP, because they lack the fabric. One may have lost its adapter. */
final class MissingFabric {
    private MissingFabric() {}

    static Optional<Finding> among(List<NodeActivity> nodes) {
        Predicate<NodeActivity> hasRdma = node -> !node.hardware().fabricPorts().isEmpty();
        boolean rdma = nodes.stream().anyMatch(hasRdma);
        Predicate<NodeActivity> hasFabric =
                rdma ? hasRdma : node -> !node.rails().isEmpty();
        Set<String> idle = nodes.stream()
                .filter(hasFabric)
                .filter(node -> node.uncounted().isEmpty() && node.onRails() < FallBack.BUSY)
                .flatMap(node -> node.addresses().stream())
                .collect(toSet());
        List<String> lacking = nodes.stream()
                .filter(hasFabric.negate())
                .filter(node -> talk(node, idle) >= FallBack.BUSY)
                .map(NodeActivity::host)
                .toList();
        if (lacking.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(Finding.warning(
                        "fabric-idle",
                        "The nodes talk to each other over TCP while their fabric is idle, and no "
                                + (rdma ? "RDMA device" : "fabric interface") + " was found on " + Words.names(lacking)
                                + ".",
                        "If there should be one, examine the node with doctor. A login node has none as a rule; leave it out with -l.")
                .onHosts(lacking));
    }

    private static long talk(NodeActivity node, Set<String> peers) {
        Set<String> own = node.addresses();
        return node.overConnections(
                route -> !route.storage() && !own.contains(route.peer()) && peers.contains(route.peer()));
    }
}
