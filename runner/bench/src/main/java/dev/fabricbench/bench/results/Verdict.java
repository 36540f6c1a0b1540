package dev.fabricbench.bench.results;

/** What a run, or one expectation, comes to; later constants outweigh earlier ones. */
public enum Verdict implements Labelled {
    UNJUDGED,
    ACCEPT,
    INCONCLUSIVE,
    REJECT;

    public Verdict and(Verdict other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
