package dev.fabricbench.bench.collective;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Hosts that have done well in groups of some size, with which suspects are made up to that size. */
final class GoodHosts {
    private final Map<String, Integer> places = new HashMap<>();
    private final List<String> good;
    private final int size;

    /** Takes all the hosts in an order in which those of a leaf switch are neighbours. */
    GoodHosts(List<String> hosts, Set<String> good, int size) {
        hosts.forEach(host -> places.put(host, places.size()));
        this.good = hosts.stream().filter(good::contains).toList();
        this.size = size;
    }

    List<List<String>> groupsFor(List<List<String>> parts) {
        return controlAndGroupsFor(parts, 0).subList(1, parts.size() + 1);
    }

    /**
     * A group for each part, after one of good hosts alone to hold them against. They share no host where there are
     * enough. But attempts 1 to 4 take the very nearest hosts before and after a part, so that a healthy node at the
     * edge of a slow leaf meets a partner on its own leaf.
     */
    List<List<String>> controlAndGroupsFor(List<List<String>> parts, int attempt) {
        boolean nearest = attempt >= 1 && attempt <= 4;
        Set<String> taken = new HashSet<>();
        List<List<String>> groups = new ArrayList<>();
        for (List<String> part : parts) {
            int place = place(part.get(0));
            int after = (int) good.stream().filter(host -> place(host) < place).count();
            boolean forward = (attempt + place) % 2 == 0;
            int skipped = nearest ? 0 : (attempt / 2 + 1) * (size - part.size());
            groups.add(madeUp(
                    part,
                    forward ? after + skipped : after - 1 - skipped,
                    forward ? 1 : -1,
                    nearest ? Set.of() : taken));
            taken.addAll(groups.get(groups.size() - 1));
        }
        groups.add(0, madeUp(List.of(), attempt * size, 1, taken));
        return groups;
    }

    private List<String> madeUp(List<String> part, int start, int step, Set<String> taken) {
        List<String> added = IntStream.range(0, good.size())
                .mapToObj(distance -> good.get(Math.floorMod(start + step * distance, good.size())))
                .sorted(Comparator.comparing(taken::contains))
                .limit(size - part.size())
                .toList();
        return Stream.concat(part.stream(), added.stream())
                .sorted(Comparator.comparingInt(this::place))
                .toList();
    }

    private int place(String host) {
        return places.getOrDefault(host, 0);
    }
}
