package dev.fabricbench.bench.sweep.isolation;

import java.util.List;

/** Two hosts in the order of a launch: with a one-way tool, the first sends. */
public record Pair(String first, String second) {
    public static Pair of(List<String> hosts) {
        return new Pair(hosts.get(0), hosts.get(1));
    }

    public List<String> hosts() {
        return List.of(first, second);
    }

    public Pair reversed() {
        return new Pair(second, first);
    }

    public boolean holds(String host) {
        return first.equals(host) || second.equals(host);
    }

    public String partnerOf(String host) {
        return host.equals(first) ? second : first;
    }

    public List<End> ends(boolean oneWay) {
        return oneWay
                ? List.of(new End(first, End.Role.SENDING), new End(second, End.Role.RECEIVING))
                : List.of(new End(first, End.Role.BOTH), new End(second, End.Role.BOTH));
    }

    /** Numbered names have hashes close together, and a record's usual factor of 31 makes most of their pairs collide. */
    @Override
    public int hashCode() {
        return first.hashCode() * 0x9E3779B1 + second.hashCode();
    }
}
