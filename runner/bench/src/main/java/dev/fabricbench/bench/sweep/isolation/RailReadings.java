package dev.fabricbench.bench.sweep.isolation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** One rail's readings of one figure, in the order in which they were made. */
public final class RailReadings {
    /** How many readings an end collects between two compactions. */
    private static final int BETWEEN_COMPACTIONS = 64;

    private static final int RECENT_OF_A_PAIR = 2;
    private static final int MOST_SLOW_OF_A_PAIR = 16;

    private final Rail rail;
    private final Criterion criterion;
    private final boolean oneWay;
    private final boolean lasting;
    private final Map<Pair, Double> olderPasses = new HashMap<>();
    private final Map<End, Trend> trends = new LinkedHashMap<>();
    private List<Reading> readings = new ArrayList<>();
    private int sinceCompaction;
    private double olderLevel;
    private long revision;

    /** With a one-way tool, sending and receiving are judged apart. Only a lasting sweep shows trends. */
    public RailReadings(Rail rail, Criterion criterion, boolean oneWay, boolean lasting) {
        this.lasting = lasting;
        this.rail = rail;
        this.criterion = criterion;
        this.oneWay = oneWay;
    }

    public Rail rail() {
        return rail;
    }

    public Criterion criterion() {
        return criterion;
    }

    public void add(Reading reading) {
        readings.add(reading);
        revision++;
        sinceCompaction++;
        if (lasting && !reading.retest() && !reading.failed() && !reading.spoiled()) {
            ends(reading.pair())
                    .forEach(end ->
                            trends.computeIfAbsent(end, first -> new Trend()).add(reading.score()));
        }
    }

    /** Drops the readings that a fault of another kind has explained, such as a lost host's. */
    public void forget(Predicate<Reading> explained) {
        if (readings.removeIf(explained)) {
            revision++;
        }
    }

    /** Starts again, as the sweep does once it runs fewer rails at a time. */
    public void clear() {
        readings.clear();
        trends.clear();
        revision++;
    }

    /** Whether a long sweep has gathered enough to make {@link #compact} worth its time. */
    public boolean isDueForCompaction() {
        return lasting && sinceCompaction >= BETWEEN_COMPACTIONS * rail.hosts().size();
    }

    /**
     * Bounds the memory by the number of pairs. Older good readings become a count, and a pair that has very many slow
     * ones keeps their share.
     */
    void compact(PassThreshold threshold) {
        olderLevel = Math.max(olderLevel, PeerLevel.usual(this));
        Map<Pair, Integer> later = new HashMap<>();
        Map<Pair, Integer> laterSlow = new HashMap<>();
        List<Reading> kept = new ArrayList<>();
        Map<Pair, Integer> droppedSlow = new HashMap<>();
        for (int place = readings.size() - 1; place >= 0; place--) {
            Reading reading = readings.get(place);
            Pair pair = reading.pair();
            boolean recent = later.merge(pair, 1, Integer::sum) <= RECENT_OF_A_PAIR;
            boolean good = threshold.passes(reading);
            if (recent || (!good && laterSlow.merge(pair, 1, Integer::sum) <= MOST_SLOW_OF_A_PAIR)) {
                kept.add(reading);
            } else if (good) {
                olderPasses.merge(pair, 1.0, Double::sum);
            } else {
                droppedSlow.merge(pair, 1, Integer::sum);
            }
        }
        droppedSlow.forEach((pair, dropped) -> olderPasses.computeIfPresent(
                pair, (same, passes) -> passes * MOST_SLOW_OF_A_PAIR / (MOST_SLOW_OF_A_PAIR + dropped)));
        Collections.reverse(kept);
        readings = kept;
        sinceCompaction = 0;
        revision++;
    }

    public List<Reading> readings() {
        return Collections.unmodifiableList(readings);
    }

    /** Changes whenever the readings do. */
    long revision() {
        return revision;
    }

    /** By pair, the good readings that compaction has turned into a count. */
    Map<Pair, Double> olderPasses() {
        return olderPasses;
    }

    /** The most that good pairs reached before a compaction. */
    double olderLevel() {
        return olderLevel;
    }

    Map<End, Trend> trends() {
        return trends;
    }

    List<End> ends(Pair pair) {
        return pair.ends(oneWay);
    }

    boolean isOneWay() {
        return oneWay;
    }
}
