package dev.fabricbench.bench.sweep;

import java.util.List;

/** Two hosts in the order of a launch: with a one-way tool, the first sends. */
record Pair(String first, String second) {
    static Pair of(List<String> hosts) {
        return new Pair(hosts.get(0), hosts.get(1));
    }

    List<String> hosts() {
        return List.of(first, second);
    }

    Pair reversed() {
        return new Pair(second, first);
    }

    String partnerOf(String host) {
        return host.equals(first) ? second : first;
    }

    /** The same two hosts in the order of a list. */
    Pair orderedAs(List<String> hosts) {
        return hosts.indexOf(first) < hosts.indexOf(second) ? this : reversed();
    }

    List<End> ends(boolean oneWay) {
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
