package dev.fabricbench.bench.doctor.facts;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.fabric.NetworkInterface;
import dev.fabricbench.bench.fabric.ProbeOutput;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What one node tries of the others. Each tries the next in a ring, and the first logs in to all as mpirun does, so
 * that every node is tried from both sides while the work grows only with their number.
 */
final class ConnectivityProbe {
    /** In the range from which Linux hands out ports, and so MPI and UCX take theirs. */
    static final int EPHEMERAL_PORT = 45_678;

    private static final int UCX_PERFTEST_PORT = 13_337;
    private static final int IP_AND_ICMP_HEADERS = 28;
    private static final Script REACH = Script.resource(ConnectivityProbe.class, "reach.sh");
    private static final ProbeOutput UNTRIED = ProbeOutput.parse("");

    private final List<HostFacts> nodes;
    private final int place;
    private final HostFacts node;
    private final HostFacts next;
    private final boolean thorough;

    ConnectivityProbe(List<HostFacts> nodes, int place, boolean thorough) {
        this.nodes = nodes;
        this.place = place;
        this.node = nodes.get(place);
        this.next = nodes.get((place + 1) % nodes.size());
        this.thorough = thorough;
    }

    Connectivity travel(RemoteHost host, Cancellation cancellation) {
        List<String> arguments = new ArrayList<>();
        links().forEach(link -> arguments.addAll(List.of(
                "link",
                link.device(),
                link.address(),
                Integer.toString(fullPing(link)),
                freePorts(),
                node.hardware()
                        .findInterface(link.device())
                        .flatMap(NetworkInterface::address)
                        .orElse(""),
                isRoce(link) ? "yes" : "")));
        loginPeers().forEach(peer -> arguments.addAll(List.of("login", peer.address())));
        namesToResolve().forEach(name -> arguments.addAll(List.of("resolve", name)));
        Supplier<Connectivity> attempt =
                () -> read(ProbeOutput.parse(host.ask("try the other nodes", REACH.call(arguments), cancellation)));
        // A peer that was replaced has a new MAC address. Linux drops the old one only after 8 s without an answer.
        Connectivity first = attempt.get();
        return first.metSilence() ? attempt.get() : first;
    }

    Connectivity read(ProbeOutput answers) {
        return new Connectivity(
                answers,
                loginPeers().stream()
                        .flatMap(peer -> answers.text("login/" + peer.address()).stream()
                                .map(line -> LoginAttempt.read(node.name(), peer.name(), line)))
                        .toList(),
                links().stream().map(link -> answered(link, answers)).toList());
    }

    private static NeighbourLink answered(NeighbourLink link, ProbeOutput answers) {
        ProbeOutput own = answers.under("link/" + link.device());
        String device = link.byName() ? own.text("route").orElse("") : link.device();
        return new NeighbourLink(link.peer(), link.address(), device, link.peerDevice(), link.rail(), own);
    }

    /** The way by name, and one for each rail that is up and has an address at both ends. */
    private List<NeighbourLink> links() {
        List<NeighbourLink> links = new ArrayList<>(
                List.of(new NeighbourLink(next.name(), next.address(), "by-name", "", NeighbourLink.BY_NAME, UNTRIED)));
        List<NetworkInterface> own = node.fabricInterfaces();
        List<NetworkInterface> theirs = next.fabricInterfaces();
        for (int rail = 0; rail < own.size(); rail++) {
            NetworkInterface from = own.get(rail);
            // Names can differ between nodes, so the position counts. With an interface missing, only the names can
            // tell.
            Optional<NetworkInterface> to = (own.size() == theirs.size()
                            ? Optional.of(theirs.get(rail))
                            : theirs.stream()
                                    .filter(net -> net.name().equals(from.name()))
                                    .findFirst())
                    .filter(net -> isUsable(node, from)
                            && isUsable(next, net)
                            && !net.address().equals(from.address()));
            if (to.isPresent()) {
                links.add(new NeighbourLink(
                        next.name(),
                        to.get().address().orElseThrow(),
                        from.name(),
                        to.get().name(),
                        rail,
                        UNTRIED));
            }
        }
        return links;
    }

    private static boolean isUsable(HostFacts host, NetworkInterface net) {
        return net.address().isPresent()
                && host.ports().stream().filter(net::runsOn).allMatch(RdmaPort::active);
    }

    private boolean isRoce(NeighbourLink link) {
        return node.hardware()
                .findInterface(link.device())
                .filter(net -> node.ports(RdmaPort.Kind.ROCE).stream().anyMatch(net::runsOn))
                .isPresent();
    }

    private int fullPing(NeighbourLink link) {
        return node.hardware()
                .findInterface(link.device())
                .filter(net -> thorough)
                .map(net -> net.mtu() - IP_AND_ICMP_HEADERS)
                .orElse(0);
    }

    /** A server that is waiting for its client must not get us instead. */
    private String freePorts() {
        Predicate<Integer> isFree = port -> !next.facts().has("listening/%04X".formatted(port));
        return Stream.concat(
                        Stream.of(UCX_PERFTEST_PORT).filter(isFree),
                        Stream.iterate(EPHEMERAL_PORT, port -> port + 1)
                                .filter(isFree)
                                .limit(1))
                .map(String::valueOf)
                .collect(joining(" "));
    }

    private List<HostFacts> loginPeers() {
        if (!thorough || node.underSlurm() || new ClusterFacts(nodes).awaitsKeys()) {
            return List.of();
        }
        if (place == 0) {
            return nodes.subList(1, nodes.size());
        }
        // The ring leaves the first two nodes with one visitor each, and it takes two to tell host from visitor.
        return IntStream.range(0, nodes.size())
                .filter(other -> other != place)
                .filter(other -> other == (place + 1) % nodes.size()
                        || (place == 1 && other == 0)
                        || (place == nodes.size() - 1 && other == 1))
                .mapToObj(nodes::get)
                .toList();
    }

    private List<String> namesToResolve() {
        return nodes.stream()
                .filter(other -> thorough && !other.name().equals(node.name()))
                .map(HostFacts::address)
                .toList();
    }
}
