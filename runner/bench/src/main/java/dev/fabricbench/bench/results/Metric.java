package dev.fabricbench.bench.results;

/** What a figure measures, with its unit and the direction that is better. */
public enum Metric implements Labelled {
    BANDWIDTH(Unit.BYTES_PER_SECOND),
    LATENCY(Unit.SECONDS),
    TIME(Unit.SECONDS),
    MESSAGE_RATE(Unit.PER_SECOND),
    /** The sender's time per message while it streams, which is not a latency. */
    OVERHEAD(Unit.SECONDS),
    RETRANSMITS(Unit.COUNT);

    private final Unit unit;

    Metric(Unit unit) {
        this.unit = unit;
    }

    public Unit unit() {
        return unit;
    }

    public boolean higherIsBetter() {
        return unit == Unit.BYTES_PER_SECOND || unit == Unit.PER_SECOND;
    }

    /** How many times better {@code value} is than {@code baseline}; above 1 always means better. */
    public double speedup(double value, double baseline) {
        return higherIsBetter() ? value / baseline : baseline / value;
    }
}
