package dev.fabricbench.bench.collective;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Ways to deal hosts into groups that all have one size, with each host in at least one. */
final class Splits {
    private Splits() {}

    /** Runs of neighbours. Where the hosts do not divide evenly, the last group overlaps the one before. */
    static List<List<String>> inGroupsOf(int size, List<String> hosts) {
        return IntStream.iterate(0, start -> start < hosts.size(), start -> start + size)
                .map(start -> Math.min(start, hosts.size() - size))
                .mapToObj(start -> hosts.subList(start, start + size))
                .toList();
    }

    /**
     * Different ways to make pairs. In the first, bad nodes may happen to spoil every pair, which then all look alike.
     * Three or four hosts get all their pairs for that reason, and more hosts a second way if {@code thorough}.
     */
    static List<List<List<String>>> pairs(List<String> hosts, boolean thorough) {
        if (hosts.size() == 3) {
            return List.of(List.of(at(hosts, 0, 1), at(hosts, 1, 2), at(hosts, 0, 2)));
        }
        if (hosts.size() == 4) {
            return List.of(
                    inGroupsOf(2, hosts),
                    List.of(at(hosts, 0, 2), at(hosts, 1, 3)),
                    List.of(at(hosts, 0, 3), at(hosts, 1, 2)));
        }
        List<String> evensThenOdds = IntStream.range(0, 2)
                .flatMap(first -> IntStream.iterate(first, place -> place < hosts.size(), place -> place + 2))
                .mapToObj(hosts::get)
                .toList();
        return thorough ? List.of(inGroupsOf(2, hosts), inGroupsOf(2, evensThenOdds)) : List.of(inGroupsOf(2, hosts));
    }

    /** All the hosts but a quarter of them, for each quarter. */
    static List<List<String>> withoutAQuarter(List<String> hosts) {
        List<List<String>> groups = new ArrayList<>();
        for (List<String> quarter : inGroupsOf(Math.max(1, hosts.size() / 4), hosts)) {
            groups.add(hosts.stream().filter(host -> !quarter.contains(host)).toList());
        }
        return groups;
    }

    static List<List<String>> halves(List<String> hosts) {
        int middle = (hosts.size() + 1) / 2;
        return List.of(hosts.subList(0, middle), hosts.subList(middle, hosts.size()));
    }

    private static List<String> at(List<String> hosts, int first, int second) {
        return List.of(hosts.get(first), hosts.get(second));
    }
}
