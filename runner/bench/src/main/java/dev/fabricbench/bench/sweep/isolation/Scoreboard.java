package dev.fabricbench.bench.sweep.isolation;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One rail's readings by pair and by end, while their causes are sought. A slow reading stays open until something
 * explains it: no good reading erases it.
 */
final class Scoreboard {
    /** Even a sound fabric has this share of slow launches, and in a small sweep a few more. */
    private static final double CHANCE_SHARE = 0.03;

    private static final int CHANCE_COUNT = 2;

    private static final int MOST_SPOILED = 3;
    private static final int MOST_RETESTS_OF_A_PAIR = 40;

    private final RailReadings sheet;
    private final PassThreshold threshold;
    private final List<Reading> readings = new ArrayList<>();
    private final List<Reading> spoiled = new ArrayList<>();
    private final List<Reading> ofAllRails = new ArrayList<>();
    private final Map<Pair, List<Reading>> byPair = new LinkedHashMap<>();
    private final Map<End, List<Reading>> byEnd = new LinkedHashMap<>();
    private final Map<End, Double> passes = new HashMap<>();
    private final Map<Pair, Integer> attemptsByPair = new HashMap<>();
    private final Map<End, Integer> attemptsByEnd = new HashMap<>();
    private final Map<End, Integer> spoiledRetests = new HashMap<>();
    private final Set<Reading> explained = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<End> suspects = new HashSet<>();
    private final Set<String> slowLeaves = new HashSet<>();
    private final List<Retest> retests = new ArrayList<>();
    private final List<Fault> faults = new ArrayList<>();

    Scoreboard(RailReadings sheet, PassThreshold threshold) {
        this.sheet = sheet;
        this.threshold = threshold;
        sheet.readings().forEach(this::enter);
        sheet.olderPasses().forEach((pair, count) -> ends(pair).forEach(end -> passes.merge(end, count, Double::sum)));
    }

    /** Whether it is of a retest of one pair on all its rails at once. */
    static boolean isOfAllRails(Reading reading) {
        return reading.retest() && reading.load().rails() > 1;
    }

    /** Whether so many slow readings among so many are more than chance gives. */
    static boolean exceedsChance(long slow, long all) {
        return slow > CHANCE_COUNT + CHANCE_SHARE * all;
    }

    private void enter(Reading reading) {
        if (reading.retest()) {
            attemptsByPair.merge(reading.pair(), 1, Integer::sum);
            for (End end : ends(reading.pair())) {
                attemptsByEnd.merge(end, 1, Integer::sum);
                spoiledRetests.compute(
                        end,
                        (same, inARow) ->
                                reading.spoiled() && isSlow(reading) ? (inARow == null ? 1 : inARow + 1) : null);
            }
        }
        if (reading.spoiled() && isSlow(reading)) {
            spoiled.add(reading);
        } else if (isOfAllRails(reading)) {
            ofAllRails.add(reading);
        } else {
            readings.add(reading);
            byPair.computeIfAbsent(reading.pair(), first -> new ArrayList<>(1)).add(reading);
            for (End end : ends(reading.pair())) {
                byEnd.computeIfAbsent(end, first -> new ArrayList<>()).add(reading);
                passes.merge(end, isSlow(reading) ? 0.0 : 1.0, Double::sum);
            }
        }
    }

    Rail rail() {
        return sheet.rail();
    }

    RailReadings sheet() {
        return sheet;
    }

    PassThreshold threshold() {
        return threshold;
    }

    /** Those that say something of the hosts and the fabric. */
    List<Reading> readings() {
        return readings;
    }

    List<Reading> screening() {
        return readings.stream().filter(reading -> !reading.retest()).toList();
    }

    /** The slow ones that other traffic explains. */
    List<Reading> spoiled() {
        return spoiled;
    }

    List<Reading> ofAllRails() {
        return ofAllRails;
    }

    Set<Pair> pairs() {
        return byPair.keySet();
    }

    /** The readings of each pair. A large sweep has too many pairs to look each one up. */
    Stream<List<Reading>> ofEachPair() {
        return byPair.values().stream();
    }

    Set<End> ends() {
        return byEnd.keySet();
    }

    List<End> ends(Pair pair) {
        return sheet.ends(pair);
    }

    List<Reading> of(Pair pair) {
        return byPair.getOrDefault(pair, List.of());
    }

    List<Reading> of(End end) {
        return byEnd.getOrDefault(end, List.of());
    }

    boolean isSlow(Reading reading) {
        return !threshold.passes(reading);
    }

    /** Whether it is slow, and nothing has explained that yet. */
    boolean isOpen(Reading reading) {
        return isSlow(reading) && !explained.contains(reading);
    }

    boolean isExplained(Reading reading) {
        return explained.contains(reading);
    }

    List<Reading> open(List<Reading> some) {
        return some.stream().filter(this::isOpen).toList();
    }

    int passes(End end) {
        return passes.getOrDefault(end, 0.0).intValue();
    }

    /** The good readings of all pairs. */
    long passes() {
        return sheet.olderPasses().values().stream()
                        .mapToLong(Double::longValue)
                        .sum()
                + readings.stream().filter(threshold::passes).count();
    }

    int passes(Pair pair) {
        return sheet.olderPasses().getOrDefault(pair, 0.0).intValue()
                + (int) of(pair).stream().filter(threshold::passes).count();
    }

    /** How many launches some readings stand for, with the older good ones of their pairs that were only counted. */
    long launches(List<Reading> some) {
        Map<Pair, Double> older = sheet.olderPasses();
        return some.size()
                + (older.isEmpty()
                        ? 0
                        : Math.round(some.stream()
                                .map(Reading::pair)
                                .distinct()
                                .mapToDouble(pair -> older.getOrDefault(pair, 0.0))
                                .sum()));
    }

    /** How often it has been retested, with whatever result. */
    int attempts(Pair pair) {
        return attemptsByPair.getOrDefault(pair, 0);
    }

    int attempts(End end) {
        return attemptsByEnd.getOrDefault(end, 0);
    }

    /** Whether other traffic has also spoiled the retests of one of its ends, so that more are in vain. */
    boolean isKeptBusy(Pair pair) {
        return !spoiledRetests.isEmpty()
                && ends(pair).stream().anyMatch(end -> spoiledRetests.getOrDefault(end, 0) >= MOST_SPOILED);
    }

    boolean mayRepeat(Pair pair) {
        return attempts(pair) < MOST_RETESTS_OF_A_PAIR && !isKeptBusy(pair);
    }

    boolean isSuspect(End end) {
        return suspects.contains(end);
    }

    /** The other end of a reading. */
    End partner(End end, Reading reading) {
        return end.facing(reading.pair().partnerOf(end.host()));
    }

    /** Whether an end has been fast with someone, and is under no suspicion. */
    boolean isGood(End end) {
        return passes(end) > 0 && !suspects.contains(end);
    }

    /** Whether a pair's figure would show a slow switch rather than the pair. */
    boolean crossesSlowLeaf(Pair pair) {
        return !slowLeaves.isEmpty()
                && !rail().staysInOneLeaf(pair)
                && pair.hosts().stream()
                        .flatMap(host -> rail().leaf(host).stream())
                        .anyMatch(slowLeaves::contains);
    }

    void explain(List<Reading> some) {
        some.stream().filter(this::isSlow).forEach(explained::add);
    }

    void suspect(End end) {
        suspects.add(end);
    }

    void noteSlowLeaves(Collection<String> leaves) {
        slowLeaves.addAll(leaves);
    }

    void retest(List<Pair> choices, Retest.Company company) {
        retests.add(new Retest(rail(), choices, company));
    }

    void report(Fault.Kind kind, List<String> subjects, List<Reading> evidence) {
        faults.add(new Fault(kind, rail(), subjects, evidence, threshold));
    }

    List<Retest> wanted() {
        return retests;
    }

    List<Fault> faults() {
        return faults;
    }
}
