package dev.fabricbench.bench.results;

/**
 * One side of an expectation.
 *
 * @param value in the metric's unit, or a fraction of the link's rate, or a ratio
 * @param text as the user wrote it
 */
public record Bound(Kind kind, double value, String text) {

    /** What the value is measured against. */
    public enum Kind implements Labelled {
        ABSOLUTE,
        SHARE_OF_LINK,
        SPEEDUP
    }
}
