package dev.fabricbench.bench.sweep.isolation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How many of a rail's screening launches were slow with nothing to explain it, in all and by host. */
final class DipCount {
    private final Count all = new Count();
    private final Map<String, Count> byHost = new HashMap<>();

    private static final class Count {
        private long dips;
        private double launches;
    }

    DipCount(Scoreboard board) {
        for (Reading reading : board.readings()) {
            if (!reading.retest() && !board.isExplained(reading)) {
                add(reading.pair(), board.isSlow(reading) ? 1 : 0, 1);
            }
        }
        board.sheet().olderPasses().forEach((pair, passes) -> add(pair, 0, passes));
    }

    /** Takes out slow readings that have been explained since. */
    void remove(List<Reading> slow) {
        slow.stream().filter(reading -> !reading.retest()).forEach(reading -> add(reading.pair(), -1, -1));
    }

    /** What chance gives, by the pairs that do not hold a host. */
    Chance beside(String host, int ends) {
        Count own = byHost.getOrDefault(host, new Count());
        return Chance.given(all.dips - own.dips, Math.round(all.launches - own.launches), ends);
    }

    private void add(Pair pair, int dips, double launches) {
        for (Count count : List.of(all, of(pair.first()), of(pair.second()))) {
            count.dips += dips;
            count.launches += launches;
        }
    }

    private Count of(String host) {
        return byHost.computeIfAbsent(host, first -> new Count());
    }
}
