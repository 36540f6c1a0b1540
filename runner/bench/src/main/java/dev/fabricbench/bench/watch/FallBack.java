package dev.fabricbench.bench.watch;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.NetworkInterface;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.results.Unit;
import dev.fabricbench.bench.results.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Finds nodes that talk to each other over something slower than their fabric. */
final class FallBack {
    /** In B/s, sent and received together. Launchers, schedulers and monitoring stay far below it. */
    static final long BUSY = 500_000;

    private static final double BALANCED = 0.85;
    private static final double BRISK_TURNOVER = 0.25;

    private final List<NodeActivity> nodes;
    private final boolean rdma;
    private final Set<String> addresses = new HashSet<>();
    private final Exchange slow = new Exchange(this::isSlow);
    private final Exchange best = new Exchange(NodeActivity::isOnRail);

    /** The traffic on one class of devices, of which only what one node sent and another received can be theirs. */
    private static final class Exchange {
        private final BiPredicate<NodeActivity, Evidence.Traffic> devices;
        private long sent;
        private long received;

        Exchange(BiPredicate<NodeActivity, Evidence.Traffic> devices) {
            this.devices = devices;
        }

        void add(NodeActivity node) {
            sent += sum(node, Evidence.Traffic::sent);
            received += sum(node, Evidence.Traffic::received);
        }

        long withOthers(NodeActivity node) {
            long out = sum(node, Evidence.Traffic::sent);
            long in = sum(node, Evidence.Traffic::received);
            return Math.min(out, received - in) + Math.min(in, sent - out);
        }

        long sum(NodeActivity node, ToLongFunction<Evidence.Traffic> direction) {
            return node.rates().stream()
                    .filter(rate -> devices.test(node, rate))
                    .mapToLong(direction)
                    .sum();
        }
    }

    private FallBack(List<NodeActivity> nodes, boolean rdma) {
        this.nodes = nodes;
        this.rdma = rdma;
        for (NodeActivity node : nodes) {
            addresses.addAll(node.addresses());
            slow.add(node);
            best.add(node);
        }
    }

    /** A node without the fabric, such as a login node, has no better way to be reached and is judged apart. */
    static Optional<Finding> among(List<NodeActivity> all) {
        List<NodeActivity> withRdma = all.stream()
                .filter(node -> !node.hardware().fabricPorts().isEmpty())
                .toList();
        boolean rdma = withRdma.size() > 1;
        List<NodeActivity> nodes = all.stream()
                .filter(node -> withRdma.contains(node) == rdma && !node.rails().isEmpty())
                .toList();
        return new FallBack(nodes, rdma).finding().or(() -> MissingFabric.among(all));
    }

    private Optional<Finding> finding() {
        List<NodeActivity> shown = outweighingFabric(node -> Math.min(slow.withOthers(node), overSlowSockets(node)));
        if (!shown.isEmpty()) {
            return Optional.of(about(
                    shown,
                    Finding.error(
                            "fabric-idle",
                            "The nodes talk to each other over TCP on " + comparison(shown) + ".",
                            "Look in the job's log for the transport that its library chose (UCX_LOG_LEVEL=info,"
                                    + " NCCL_DEBUG=INFO, I_MPI_DEBUG=5), and check the nodes with doctor.")));
        }
        boolean balanced = Math.min(slow.sent, slow.received) >= BALANCED * Math.max(slow.sent, slow.received);
        List<NodeActivity> suspected =
                outweighingFabric(node -> balanced && isUnexplained(node) ? slow.withOthers(node) : 0);
        return suspected.isEmpty()
                ? Optional.empty()
                : Optional.of(about(
                        suspected,
                        Finding.warning(
                                "fabric-idle",
                                "The nodes send as much as they receive, as if they talked to each other, over "
                                        + comparison(suspected) + ". No connection shows with whom.",
                                "Unless they are copying data to and from storage, check the transport that the job's"
                                        + " library chose. The connections of containers, and those on nodes without"
                                        + " ss, cannot be seen.")));
    }

    /** Where a rail has no counters, it may be carrying any amount. */
    private List<NodeActivity> outweighingFabric(ToLongFunction<NodeActivity> talk) {
        return nodes.stream()
                .filter(node -> node.uncounted().isEmpty())
                .filter(node -> talk.applyAsLong(node) >= Math.max(BUSY, overFabric(node)))
                .toList();
    }

    /** What the node exchanged with the others by TCP, less what its rails can have carried of that. */
    private long overSlowSockets(NodeActivity node) {
        Set<String> own = node.addresses();
        return node.overConnections(
                        route -> !route.storage() && !own.contains(route.peer()) && addresses.contains(route.peer()))
                - (rdma ? 0 : overFabric(node));
    }

    /** The most that it exchanged with the others over its rails. Storage on an IP fabric shows in the connections. */
    private long overFabric(NodeActivity node) {
        Set<String> onRails = node.rails().stream()
                .flatMap(rail -> rail instanceof NetworkInterface net ? net.address().stream() : Stream.empty())
                .collect(toSet());
        long storage = node.overConnections(leadsElsewhere(node).and(route -> onRails.contains(route.local())));
        return Math.max(0, Math.min(best.withOthers(node), node.onRails() - storage));
    }

    /** Connections that come and go, as to an object store, move far more than is seen of them. */
    private boolean isUnexplained(NodeActivity node) {
        Predicate<Sockets.Route> elsewhere = leadsElsewhere(node);
        double turnover = node.turnover().entrySet().stream()
                .filter(route -> elsewhere.test(route.getKey()))
                .mapToDouble(Map.Entry::getValue)
                .sum();
        return node.overConnections(elsewhere) < slow.withOthers(node) / 4 && turnover < BRISK_TURNOVER;
    }

    private Predicate<Sockets.Route> leadsElsewhere(NodeActivity node) {
        Set<String> own = node.addresses();
        return route -> !own.contains(route.peer()) && (route.storage() || !addresses.contains(route.peer()));
    }

    /** Beside RDMA all TCP is slow. Beside an IP fabric, an interface that is known to be as fast is not. */
    private boolean isSlow(NodeActivity node, Evidence.Traffic rate) {
        if (rate.kind() != Transport.Kind.TCP || node.isOnRail(rate)) {
            return false;
        }
        Optional<Double> own = node.hardware().findInterface(rate.device()).flatMap(NetworkInterface::rate);
        return rdma
                || own.isEmpty()
                || node.rails().stream().anyMatch(rail -> rail.rate().orElse(Double.POSITIVE_INFINITY) > own.get());
    }

    private String comparison(List<NodeActivity> talkers) {
        return Words.names(slowDevices(talkers)) + " (" + sentBy(talkers, slow) + " in all), while "
                + (rdma ? "RDMA on " : "the fabric on ")
                + Words.names(talkers.stream()
                        .flatMap(node -> node.rails().stream())
                        .map(Device::name)
                        .distinct()
                        .toList())
                + " carries " + sentBy(talkers, best);
    }

    private static Quantity sentBy(List<NodeActivity> talkers, Exchange exchange) {
        return new Quantity(
                Math.max(
                        talkers.stream()
                                .mapToLong(node -> exchange.sum(node, Evidence.Traffic::sent))
                                .sum(),
                        talkers.stream()
                                .mapToLong(node -> exchange.sum(node, Evidence.Traffic::received))
                                .sum()),
                Unit.BYTES_PER_SECOND);
    }

    private List<String> slowDevices(List<NodeActivity> talkers) {
        return talkers.stream()
                .flatMap(node -> node.rates().stream()
                        .filter(rate -> isSlow(node, rate))
                        .filter(rate -> NodeActivity.bothWays(rate) >= slow.sum(node, NodeActivity::bothWays) / 20))
                .map(Evidence.Traffic::device)
                .distinct()
                .toList();
    }

    private Finding about(List<NodeActivity> talkers, Finding finding) {
        return finding.onHosts(talkers.stream().map(NodeActivity::host).toList())
                .onDevices(slowDevices(talkers));
    }
}
