package dev.fabricbench.bench.sweep.isolation;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A path on one device of each host. */
public final class Rail {
    private static final double SLOW_LINK = 1e9 / 8;

    private final NetworkPath path;
    private final List<String> hosts;
    private final Map<String, Integer> places = new HashMap<>();
    private final Map<String, String> leaves = new HashMap<>();
    private final Map<String, List<String>> hostsByLeaf = new HashMap<>();
    private final Optional<Double> rate;
    private final String model;

    /**
     * Lines up the path's devices.
     *
     * @param hosts those that have the device, in the play's order
     * @param model that of most of the adapters; rails of one model should be equally fast
     */
    public Rail(NetworkPath path, List<String> hosts, String model, Topology topology) {
        this.path = path;
        this.hosts = List.copyOf(hosts);
        this.model = model;
        this.rate = path.rate();
        for (String host : hosts) {
            places.put(host, places.size());
            topology.leaf(host, device(host)).ifPresent(leaf -> {
                leaves.put(host, leaf);
                hostsByLeaf.computeIfAbsent(leaf, first -> new ArrayList<>()).add(host);
            });
        }
    }

    public NetworkPath path() {
        return path;
    }

    public List<String> hosts() {
        return hosts;
    }

    public boolean joins(Pair pair) {
        return places.containsKey(pair.first()) && places.containsKey(pair.second());
    }

    public Device device(String host) {
        return path.devices(host).get(0);
    }

    /** What these hosts call the device, or without any, what all do. */
    public List<String> devices(List<String> some) {
        return path.deviceNames(some.isEmpty() ? hosts : some);
    }

    /** The best host's link rate, in bytes a second. */
    public Optional<Double> rate() {
        return rate;
    }

    /** Whether its rate is known, and so low that any processor fills it with TCP. */
    public boolean isSlowerThanProcessors() {
        return rate.filter(known -> known <= SLOW_LINK).isPresent();
    }

    public Optional<String> leaf(String host) {
        return Optional.ofNullable(leaves.get(host));
    }

    /** The hosts of a leaf switch. */
    public List<String> under(String leaf) {
        return hostsByLeaf.getOrDefault(leaf, List.of());
    }

    public int leafCount() {
        return hostsByLeaf.size();
    }

    /** Whether a pair's traffic is known to use no uplink. */
    public boolean staysInOneLeaf(Pair pair) {
        return leaves.containsKey(pair.first()) && leaf(pair.first()).equals(leaf(pair.second()));
    }

    boolean isPeerOf(Rail other) {
        return path.name().equals(other.path.name()) && model.equals(other.model);
    }

    /** The pair in the play's order. */
    Pair ordered(Pair pair) {
        return places.getOrDefault(pair.first(), 0) < places.getOrDefault(pair.second(), 0) ? pair : pair.reversed();
    }

    /** The launch in which an end faces a partner. */
    Pair pair(End end, String partner) {
        return switch (end.role()) {
            case SENDING -> new Pair(end.host(), partner);
            case RECEIVING -> new Pair(partner, end.host());
            case BOTH -> ordered(new Pair(end.host(), partner));
        };
    }
}
