package dev.fabricbench.bench.results;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a figure measures, with its unit and the direction that is better. */
public record Metric(@JsonProperty("metric") String name, Unit unit, Better better) {
    public static final Metric BANDWIDTH = new Metric("bandwidth", Unit.BYTES_PER_SECOND, Better.HIGHER);
    public static final Metric LATENCY = new Metric("latency", Unit.SECONDS, Better.LOWER);
    public static final Metric TIME = new Metric("time", Unit.SECONDS, Better.LOWER);
    public static final Metric MESSAGE_RATE = new Metric("message_rate", Unit.PER_SECOND, Better.HIGHER);
    /** The sender's time per message while it streams, which is not a latency. */
    public static final Metric OVERHEAD = new Metric("overhead", Unit.SECONDS, Better.LOWER);

    public static final Metric RETRANSMITS = new Metric("retransmits", Unit.COUNT, Better.LOWER);

    /** Those of the built-in tools. */
    public static final List<Metric> STANDARD = List.of(BANDWIDTH, LATENCY, TIME, MESSAGE_RATE, OVERHEAD, RETRANSMITS);

    /** Which way a value improves. */
    public enum Better implements Labelled {
        HIGHER,
        LOWER
    }

    /** A file may leave out the unit and the direction of a standard metric. */
    @JsonCreator
    public static Metric read(
            @JsonProperty("metric") String name,
            @JsonProperty("unit") @Nullable Unit unit,
            @JsonProperty("better") @Nullable Better better) {
        requireNonNull(name, "it has no metric");
        for (Metric standard : STANDARD) {
            if (standard.name.equals(name)
                    && (unit == null || unit.equals(standard.unit))
                    && (better == null || better == standard.better)) {
                return standard;
            }
        }
        if (unit == null || better == null) {
            throw new IllegalArgumentException("the metric '" + name + "' needs its unit and which way is better");
        }
        return new Metric(name, unit, better);
    }

    public String label() {
        return name;
    }

    public boolean higherIsBetter() {
        return better == Better.HIGHER;
    }

    /** How many times better {@code value} is than {@code baseline}; above 1 always means better. */
    public double speedup(double value, double baseline) {
        return higherIsBetter() ? value / baseline : baseline / value;
    }
}
