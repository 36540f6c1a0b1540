package dev.fabricbench.bench.results.compare;

import dev.fabricbench.bench.results.Interval;
import dev.fabricbench.bench.results.Labelled;
import dev.fabricbench.bench.results.MeasuredFigure;
import org.jspecify.annotations.Nullable;

/**
 * One figure in the old runs and the new one.
 *
 * @param subject it has a host if it is one node's part of a sweep
 * @param ratios the range of new / old that noise leaves open; null if it cannot be judged
 * @param reason why it cannot be judged; else empty
 * @param headline whether it stands for its curve of sizes
 */
public record Change(
        MeasuredFigure subject,
        double old,
        double current,
        @Nullable Interval ratios,
        Outcome outcome,
        String reason,
        boolean headline) {
    /** What a change comes to. */
    public enum Outcome implements Labelled {
        WORSE,
        BETTER,
        /** The medians differ by no more than the tolerance. */
        SAME,
        /** The medians differ by more than the tolerance, but noise could explain that. */
        WITHIN_NOISE,
        NOT_JUDGED
    }

    /** Worse and better need the whole range to lie beyond the tolerance. */
    static Change judged(
            MeasuredFigure subject, double old, double current, Interval ratios, double tolerance, boolean headline) {
        boolean fell = ratios.high() < 1 - tolerance;
        boolean rose = ratios.low() > 1 + tolerance;
        Outcome outcome;
        if (fell || rose) {
            outcome = rose == subject.figure().metric().higherIsBetter() ? Outcome.BETTER : Outcome.WORSE;
        } else {
            outcome = Math.abs(current / old - 1) <= tolerance ? Outcome.SAME : Outcome.WITHIN_NOISE;
        }
        return new Change(subject, old, current, ratios, outcome, "", headline);
    }
}
