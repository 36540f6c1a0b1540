package dev.fabricbench.bench.results;

/** Whether traffic is known to have taken the path it was meant to, from best to worst. */
public enum Proof implements Labelled {
    PROVEN,
    UNKNOWN,
    CONTRADICTED;

    /** A number is only as well proven as the weakest launch behind it. */
    public Proof and(Proof other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
