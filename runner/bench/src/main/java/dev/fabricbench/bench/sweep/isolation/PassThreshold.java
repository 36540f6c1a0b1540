package dev.fabricbench.bench.sweep.isolation;

import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Quantity;
import java.util.Optional;

/**
 * The two measures that a pair is held against. All values are scores, in which more is better.
 *
 * @param peers what the best confirmed pairs reach
 * @param tolerance the share by which a pair may fall behind them
 */
public record PassThreshold(Metric metric, double peers, double tolerance, Optional<Expected> expected) {
    /**
     * A bound from outside the sweep, and where it comes from.
     *
     * @param underLoad whether pairs must also reach it side by side
     */
    public record Expected(double score, String source, boolean underLoad) {}

    public boolean passes(Reading reading) {
        return !reading.failed() && reading.score() >= bar();
    }

    /** Whether it misses a bound that holds for pairs side by side. */
    boolean breaksBound(Reading reading) {
        return expected.filter(bound -> bound.underLoad() && reading.score() < bound.score())
                .isPresent();
    }

    /** {@code at least 313 Gb/s}. */
    public String bound() {
        return (metric.higherIsBetter() ? "at least " : "at most ") + show(bar());
    }

    /** Which of the two sets the bound. */
    public String source() {
        return expected.filter(given -> given.score() >= bar())
                .map(Expected::source)
                .orElseGet(() -> "good pairs reach " + show(peers));
    }

    /** A score as the figure that it stands for. */
    public double value(double score) {
        return metric.speedup(score, 1);
    }

    String show(double score) {
        return new Quantity(value(score), metric.unit()).toString();
    }

    /** The lowest score that passes. */
    public double bar() {
        return Math.max(
                (1 - tolerance) * peers, expected.isPresent() ? expected.get().score() : 0);
    }
}
