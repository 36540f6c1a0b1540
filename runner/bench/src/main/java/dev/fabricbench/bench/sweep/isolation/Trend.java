package dev.fabricbench.bench.sweep.isolation;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The first and the latest scores of one end, which show whether it slows down under a long load. */
final class Trend {
    private static final int KEPT = 32;

    /** Fewer would show noise. */
    private static final int FEWEST = 8;

    /** High enough to pass over dips and a slow partner. */
    private static final double QUANTILE = 0.75;

    private final float[] first = new float[KEPT];
    private final float[] latest = new float[KEPT];
    private int count;

    void add(double score) {
        if (count < KEPT) {
            first[count] = (float) score;
        }
        latest[count++ % KEPT] = (float) score;
    }

    boolean isLongEnough() {
        return span() >= FEWEST;
    }

    double atFirst() {
        return quantile(IntStream.range(0, span()).mapToDouble(place -> first[place]));
    }

    double atLast() {
        return quantile(IntStream.range(count - span(), count).mapToDouble(place -> latest[place % KEPT]));
    }

    private int span() {
        return Math.min(KEPT, count / 3);
    }

    private static double quantile(DoubleStream scores) {
        double[] sorted = scores.sorted().toArray();
        return sorted[(int) (QUANTILE * sorted.length)];
    }
}
