package dev.fabricbench.bench.sweep;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** One rail's readings by pair and by end, and what they say of each end. */
final class Scoreboard {
    /** So many slow launches in a row show a node that went bad late in the sweep. */
    private static final int STREAK = 3;

    private final PassThreshold yardstick;
    private final Map<Pair, List<Reading>> byPair = new LinkedHashMap<>();
    private final Map<End, List<Reading>> byEnd = new LinkedHashMap<>();
    private final Set<End> able = new HashSet<>();
    private final Set<End> suspects = new LinkedHashSet<>();

    Scoreboard(List<Reading> readings, PassThreshold yardstick, boolean oneWay) {
        this.yardstick = yardstick;
        for (Reading reading : readings) {
            byPair.computeIfAbsent(reading.pair(), first -> new ArrayList<>(1)).add(reading);
            for (End end : reading.pair().ends(oneWay)) {
                byEnd.computeIfAbsent(end, first -> new ArrayList<>()).add(reading);
                if (yardstick.passes(reading)) {
                    able.add(end);
                }
            }
        }
        byEnd.keySet().stream().filter(this::isSuspect).forEach(suspects::add);
    }

    /** The ends that are slow with most partners that can be fast, and that no retest has cleared. */
    Set<End> suspects() {
        return suspects;
    }

    /** Whether an end has been fast with someone, and is under no suspicion. */
    boolean isGood(End end) {
        return able.contains(end) && !suspects.contains(end);
    }

    /** The good hosts that could face an end, those with the fewest slow launches first. */
    List<String> goodPartners(End end) {
        Map<String, Long> slow = new LinkedHashMap<>();
        byEnd.keySet().stream()
                .filter(other -> !other.host().equals(end.host()) && other.equals(end.facing(other.host())))
                .filter(this::isGood)
                .forEach(other -> slow.put(other.host(), slow(of(other).stream().filter(one -> !one.retest()))));
        return slow.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    Set<Pair> pairs() {
        return byPair.keySet();
    }

    List<Reading> of(Pair pair) {
        return byPair.getOrDefault(pair, List.of());
    }

    List<Reading> of(End end) {
        return byEnd.getOrDefault(end, List.of());
    }

    int retests(Pair pair) {
        return (int) of(pair).stream().filter(Reading::retest).count();
    }

    /** Other traffic can only slow a launch down, so one good retest clears a pair. */
    boolean isSlow(Pair pair) {
        return !isCleared(of(pair)) && slow(of(pair).stream()) > 0;
    }

    private boolean isSuspect(End end) {
        if (isCleared(of(end))) {
            return false;
        }
        List<Reading> telling = of(end).stream()
                .filter(reading -> !reading.retest())
                .filter(reading -> able.contains(end.facing(reading.pair().partnerOf(end.host()))))
                .toList();
        return !able.contains(end)
                || 2 * slow(telling.stream()) > telling.size()
                || slow(telling.stream().skip(Math.max(0, telling.size() - STREAK))) == STREAK;
    }

    private boolean isCleared(List<Reading> readings) {
        return readings.stream().anyMatch(reading -> reading.retest() && yardstick.passes(reading));
    }

    private long slow(Stream<Reading> readings) {
        return readings.filter(reading -> !yardstick.passes(reading)).count();
    }
}
