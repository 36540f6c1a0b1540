package dev.fabricbench.bench.proof;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.results.Transport;
import java.util.List;
import java.util.Optional;

/** Holds a library's log against a path. A log can contradict, but never prove by itself: it says what was meant to happen. */
record TransportLogCheck(NetworkPath path, List<ProbedHost> probedHosts, LibraryLog log) {
    Optional<String> objection() {
        if (log.rankHosts().size() == 1) {
            return Optional.of("all ranks ran on " + log.rankHosts().get(0));
        }
        if (!log.transports().isEmpty()
                && log.transports().stream().allMatch(route -> route.kind() == Transport.Kind.LOCAL)) {
            return Optional.of("the log names only routes within a node");
        }
        String strays = log.transports().stream()
                .filter(this::strays)
                .map(Transport::toString)
                .collect(joining(", "));
        return strays.isEmpty() ? Optional.empty() : Optional.of("the log names " + strays);
    }

    /** Whether it names the path's transport. */
    boolean agrees() {
        return log.transports().stream().anyMatch(route -> route.kind() == path.transport());
    }

    /** Whether it names RDMA routes, and for each a port of the path. */
    boolean namesOnlyPortsOfPath() {
        List<Transport> verbs = log.transports().stream()
                .filter(route -> route.kind() == Transport.Kind.RDMA)
                .toList();
        return !verbs.isEmpty() && verbs.stream().allMatch(this::isOnPortOfPath);
    }

    private boolean isOnPortOfPath(Transport route) {
        String named = route.device();
        return named != null
                && probedHosts.stream()
                        .flatMap(host -> path.ports(host.name()).stream())
                        .anyMatch(port -> port.isNamed(named));
    }

    private boolean strays(Transport route) {
        return switch (route.kind()) {
            case LOCAL, UNKNOWN -> false;
            case NVLINK -> true;
            case RDMA -> path.transport() != Transport.Kind.RDMA || isOnAnotherDevice(route);
            // Beside RDMA, TCP may only have set up the connection. The counters tell.
            case TCP -> path.transport() == Transport.Kind.TCP ? isOnAnotherDevice(route) : !agrees();
        };
    }

    /** Libraries have names of their own for devices, so only a name that a node has too is held against it. */
    private boolean isOnAnotherDevice(Transport route) {
        String named = route.device();
        return named != null
                && probedHosts.stream()
                        .flatMap(host -> path.devices(host.name()).stream())
                        .noneMatch(device -> device.isNamed(named))
                && probedHosts.stream()
                        .map(ProbedHost::hardware)
                        .flatMap(node -> route.kind() == Transport.Kind.RDMA
                                ? node.ports().stream()
                                : node.interfaces().stream())
                        .anyMatch(device -> device.isNamed(named));
    }
}
