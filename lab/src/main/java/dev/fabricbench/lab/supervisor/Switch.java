package dev.fabricbench.lab.supervisor;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.lab.HostCommand;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.lab.Leaf;
import dev.fabricbench.lab.LinkRate;
import dev.fabricbench.lab.Network;
import dev.fabricbench.lab.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The lab's networks: a bridge for each, in a namespace that has no other link. With leaves, a fabric network's bridge
 * is its spine, and the nodes hang on further bridges that each have one cable to it.
 */
final class Switch {
    private static final String NAMESPACE = "/run/switch";
    /** Jumbo frames, with which headers take 0.7% of a link's rate and not 4.4%. */
    private static final int MTU = 9000;
    /** The kernel learns at most 1024 neighbours in all namespaces together, but does not count fixed ones. */
    private static final int MOST_LEARNED_NEIGHBOURS = 256;

    private final LabSpec spec;

    private Switch(LabSpec spec) {
        this.spec = spec;
    }

    static Switch create(LabSpec spec) throws IOException {
        Switch created = new Switch(spec);
        batch("ip", NAMESPACE, created.eachNetwork(network -> "link add " + network.name() + " up type bridge"));
        created.addLeaves();
        return created;
    }

    private void addLeaves() throws IOException {
        List<String> links = new ArrayList<>();
        List<String> limits = new ArrayList<>();
        for (Network rail : spec.networks().stream().filter(Network::isFabric).toList()) {
            for (Leaf leaf : spec.leaves()) {
                String bridge = bridge(leaf, rail);
                String up = bridge + "-u";
                String down = bridge + "-d";
                links.add("link add " + bridge + " up type bridge");
                links.add("link add %s up mtu %s master %s type veth peer name %s mtu %s"
                        .formatted(up, MTU, bridge, down, MTU));
                links.add("link set " + down + " up master " + rail.name());
                spec.uplinkRateOf(leaf, rail)
                        .ifPresent(rate -> limits.addAll(List.of(limit(up, rate), limit(down, rate))));
            }
        }
        batch("ip", NAMESPACE, links);
        batch("tc", NAMESPACE, limits);
    }

    void connect(Node node, String initPid) throws IOException {
        String nodeNamespace = "/proc/" + initPid + "/ns/net";
        batch("ip", NAMESPACE, eachNetwork(network -> cable(node, network, initPid)));
        batch("ip", nodeNamespace, interfaces(node));
        // A queue limits only what leaves, so what reaches the node is limited at the switch's port.
        batch("tc", nodeNamespace, limits(node, Network::name));
        batch("tc", NAMESPACE, limits(node, network -> port(node, network)));
    }

    /** Frees the names of a stopped node's ports, which the kernel does only some time later. */
    void disconnect(Node node) {
        for (Network network : spec.networks()) {
            try {
                batch("ip", NAMESPACE, List.of("link delete " + port(node, network)));
            } catch (IOException alreadyGone) {
                // The kernel came first.
            }
        }
    }

    private String cable(Node node, Network network, String initPid) {
        return "link add %s up mtu %s master %s type veth peer name %s mtu %s address %s netns %s"
                .formatted(
                        port(node, network),
                        MTU,
                        bridge(node, network),
                        network.name(),
                        MTU,
                        network.hardwareAddress(node),
                        initPid);
    }

    private List<String> interfaces(Node node) {
        List<String> commands = new ArrayList<>(List.of("link set lo up"));
        boolean fixNeighbours =
                spec.nodeCount() * spec.nodeCount() * spec.networks().size() > MOST_LEARNED_NEIGHBOURS;
        for (Network network : spec.networks()) {
            commands.add("address add " + network.address(node) + "/24 dev " + network.name());
            commands.add("link set " + network.name() + " up");
            for (Node peer : fixNeighbours ? spec.nodes() : List.<Node>of()) {
                commands.add("neighbour add %s lladdr %s dev %s"
                        .formatted(network.address(peer), network.hardwareAddress(peer), network.name()));
            }
        }
        return commands;
    }

    private List<String> limits(Node node, Function<Network, String> device) {
        return spec.networks().stream()
                .flatMap(network -> spec.rateOf(node, network).map(rate -> limit(device.apply(network), rate)).stream())
                .toList();
    }

    /**
     * A message gets the burst for free, which inflates a ping-pong's rate, while too small a burst loses rate whenever
     * a timer is late. Three milliseconds' worth, up to 128 kB, keeps both errors near 1% from 4 MB up.
     */
    private static String limit(String device, LinkRate rate) {
        long burst = Math.max(2 * MTU + 1000, Math.min(rate.bitsPerSecond() / 8 * 3 / 1000, 128_000));
        return "qdisc add dev %s root tbf rate %sbit burst %s latency 200ms"
                .formatted(device, rate.bitsPerSecond(), burst);
    }

    private String bridge(Node node, Network network) {
        return spec.leafOf(node)
                .filter(leaf -> network.isFabric())
                .map(leaf -> bridge(leaf, network))
                .orElse(network.name());
    }

    private static String bridge(Leaf leaf, Network network) {
        return leaf.name() + "-" + network.name();
    }

    private static String port(Node node, Network network) {
        return node.name() + "-" + network.name();
    }

    private List<String> eachNetwork(Function<Network, String> command) {
        return spec.networks().stream().map(command).toList();
    }

    private static void batch(String program, String namespace, List<String> commands) throws IOException {
        if (!commands.isEmpty()) {
            String input = commands.stream().collect(joining("\n", "", "\n"));
            HostCommand.run(input, "nsenter", "--net=" + namespace, program, "-batch", "-");
        }
    }
}
