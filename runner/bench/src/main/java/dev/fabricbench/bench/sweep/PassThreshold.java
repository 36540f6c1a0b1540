package dev.fabricbench.bench.sweep;

import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Quantity;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The two measures that a pair is held against. All values are scores, in which more is better.
 *
 * @param peers what the good pairs reach
 * @param tolerance the share by which a pair may fall behind them
 */
record PassThreshold(Metric metric, double peers, double tolerance, Optional<Expected> expected) {
    /** Well above the median, which is itself slow as soon as three nodes in ten are. */
    private static final double GOOD_QUANTILE = 0.9;

    /** A bound from outside the sweep, and where it comes from. */
    record Expected(double score, String source) {}

    static PassThreshold of(Metric metric, Stream<Reading> readings, double tolerance, Optional<Expected> expected) {
        double[] scores = readings.filter(reading -> !reading.retest() && !reading.failed())
                .mapToDouble(Reading::score)
                .sorted()
                .toArray();
        double peers = scores.length == 0 ? Reading.FAILED : scores[(int) (GOOD_QUANTILE * scores.length)];
        return new PassThreshold(metric, peers, tolerance, expected);
    }

    /** For telling the worst from the rest where no pair is good. */
    PassThreshold amongThemselves(List<Reading> readings) {
        return of(metric, readings.stream(), tolerance, Optional.empty());
    }

    boolean passes(Reading reading) {
        return !reading.failed() && reading.score() >= bar();
    }

    /** {@code at least 313 Gb/s}. */
    String bound() {
        return (metric.higherIsBetter() ? "at least " : "at most ") + show(bar());
    }

    /** Which of the two sets the bound. */
    String source() {
        return expected.filter(given -> given.score() >= bar())
                .map(Expected::source)
                .orElseGet(() -> "good pairs reach " + show(peers));
    }

    String show(double score) {
        return new Quantity(metric.speedup(score, 1), metric.unit()).toString();
    }

    private double bar() {
        return Math.max(
                (1 - tolerance) * peers, expected.isPresent() ? expected.get().score() : 0);
    }
}
