package dev.fabricbench.lab;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a lab consists of.
 *
 * @param realUsers whether the nodes have several users and the real sudo, which only root can arrange
 * @param sharedHome whether all nodes see one {@code /home}, as on a cluster with NFS
 * @param shares host folders that the nodes see read-only, even beneath a folder that is private to them
 * @param leafCount how many leaf switches share the nodes; 0 for one switch that has them all
 */
public record LabSpec(
        int nodeCount,
        int fabricInterfaces,
        List<LinkRate> rates,
        boolean realUsers,
        boolean sharedHome,
        List<Path> shares,
        int leafCount) {
    public static final int MOST_NODES = 250;
    public static final int MOST_FABRIC_INTERFACES = 8;

    public LabSpec {
        requireBetweenOneAnd(MOST_NODES, nodeCount, "nodes");
        requireBetweenOneAnd(MOST_FABRIC_INTERFACES, fabricInterfaces, "fabric interfaces");
        if (leafCount < 0 || leafCount > nodeCount) {
            throw new LabException(
                    "a lab has at most as many leaves as nodes, which is " + nodeCount + ", not " + leafCount + ".");
        }
        rates = List.copyOf(rates);
        shares =
                shares.stream().map(share -> share.toAbsolutePath().normalize()).toList();
    }

    /** A lab without leaf switches. */
    public LabSpec(
            int nodeCount,
            int fabricInterfaces,
            List<LinkRate> rates,
            boolean realUsers,
            boolean sharedHome,
            List<Path> shares) {
        this(nodeCount, fabricInterfaces, rates, realUsers, sharedHome, shares, 0);
    }

    public static LabSpec of(int nodeCount) {
        return new LabSpec(nodeCount, 1, List.of(), false, false, List.of());
    }

    public LabSpec withFabricInterfaces(int count) {
        return new LabSpec(nodeCount, count, rates, realUsers, sharedHome, shares, leafCount);
    }

    public LabSpec withLeaves(int count) {
        return new LabSpec(nodeCount, fabricInterfaces, rates, realUsers, sharedHome, shares, count);
    }

    /** Adds a {@link LinkRate}. */
    public LabSpec withRate(String rate) {
        return withRates(List.of(rate));
    }

    public LabSpec withRates(List<String> more) {
        List<LinkRate> all = Stream.concat(rates.stream(), more.stream().map(LinkRate::parse))
                .toList();
        return new LabSpec(nodeCount, fabricInterfaces, all, realUsers, sharedHome, shares, leafCount);
    }

    public LabSpec withRealUsers() {
        return new LabSpec(nodeCount, fabricInterfaces, rates, true, sharedHome, shares, leafCount);
    }

    public LabSpec withSharedHome() {
        return new LabSpec(nodeCount, fabricInterfaces, rates, realUsers, true, shares, leafCount);
    }

    public LabSpec withShare(Path folder) {
        List<Path> all = Stream.concat(shares.stream(), Stream.of(folder)).toList();
        return new LabSpec(nodeCount, fabricInterfaces, rates, realUsers, sharedHome, all, leafCount);
    }

    public List<Node> nodes() {
        return IntStream.rangeClosed(1, nodeCount).mapToObj(Node::new).toList();
    }

    public List<Leaf> leaves() {
        return IntStream.rangeClosed(1, leafCount).mapToObj(Leaf::new).toList();
    }

    /** Consecutive nodes share a leaf, and the leaves differ in size by at most one node. */
    public Optional<Leaf> leafOf(Node node) {
        return leafCount == 0
                ? Optional.empty()
                : Optional.of(new Leaf((node.number() - 1) * leafCount / nodeCount + 1));
    }

    public List<Network> networks() {
        return Stream.concat(
                        Stream.of(Network.ETHERNET),
                        IntStream.range(0, fabricInterfaces).mapToObj(Network::fabric))
                .toList();
    }

    /** A rate for the node wins over one for all nodes; among equals, the later wins. */
    public Optional<LinkRate> rateOf(Node node, Network network) {
        return rates.stream()
                .filter(rate -> rate.appliesTo(node, network))
                .sorted(Comparator.comparing(rate -> rate.owner().isPresent()))
                .reduce((earlier, later) -> later);
    }

    /** A rate for one rail of the leaf wins over one for the leaf, and that over one for all leaves. */
    public Optional<LinkRate> uplinkRateOf(Leaf leaf, Network network) {
        return rates.stream()
                .filter(rate -> rate.appliesTo(leaf, network))
                .sorted(Comparator.comparing((LinkRate rate) -> rate.owner().isPresent())
                        .thenComparing(rate -> !rate.network().equals(LinkRate.UPLINK)))
                .reduce((earlier, later) -> later);
    }

    /** Such as "2 nodes, with links limited to eth0=1gbit". */
    public String describe() {
        String size = nodeCount
                + (nodeCount == 1 ? " node" : " nodes")
                + (leafCount == 0 ? "" : " on " + leafCount + (leafCount == 1 ? " leaf" : " leaves"));
        return rates.isEmpty() ? size : size + ", with links limited to " + ratesAsText();
    }

    String ratesAsText() {
        return rates.stream().map(LinkRate::toString).collect(joining(" "));
    }

    /** Refuses a rate that would limit nothing. */
    public void checkRates() {
        for (LinkRate rate : rates) {
            if (rate.limitsUplink()) {
                checkUplinkRate(rate);
            } else {
                checkNodeRate(rate);
            }
        }
    }

    private void checkNodeRate(LinkRate rate) {
        List<String> interfaces = networks().stream().map(Network::name).toList();
        if (!interfaces.contains(rate.network())) {
            throw new LabException("the rate " + rate + " names no interface of this lab, which has "
                    + String.join(", ", interfaces) + ".");
        }
        if (rate.owner().isPresent()
                && nodes().stream().map(Node::name).noneMatch(rate.owner().get()::equals)) {
            throw new LabException(
                    "the rate " + rate + " names no node of this lab, whose last is node" + nodeCount + ".");
        }
    }

    private void checkUplinkRate(LinkRate rate) {
        if (leafCount == 0) {
            throw new LabException("the rate " + rate + " limits an uplink, and this lab has no leaves. Add --leaves.");
        }
        if (rate.owner().isPresent()
                && leaves().stream().map(Leaf::name).noneMatch(rate.owner().get()::equals)) {
            throw new LabException(
                    "the rate " + rate + " names no leaf of this lab, whose last is leaf" + leafCount + ".");
        }
        List<String> rails =
                networks().stream().filter(Network::isFabric).map(Network::name).toList();
        if (!rate.network().equals(LinkRate.UPLINK) && !rails.contains(rate.network())) {
            throw new LabException("the rate " + rate + " names no uplink of this lab, whose leaves carry "
                    + String.join(", ", rails) + ".");
        }
    }

    private static void requireBetweenOneAnd(int most, int count, String what) {
        if (count < 1 || count > most) {
            throw new LabException("a lab has 1 to " + most + " " + what + ", not " + count + ".");
        }
    }
}
