package dev.fabricbench.bench.results;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import org.jspecify.annotations.Nullable;

/**
 * One figure from one launch, in its metric's unit and as the tool printed it.
 *
 * @param repetitions how many iterations it averages, if the output says
 * @param linkFactor what it reads on a full link, in multiples of one link's rate in one direction; null if it has no
 *     relation to a link
 */
public record Sample(
        String benchmark,
        @Nullable Integer ranks,
        @Nullable Long bytes,
        @JsonUnwrapped @JsonProperty("metric_fields") Metric metric,
        @Nullable String variant,
        double value,
        Printed printed,
        Role role,
        @Nullable Long repetitions,
        @Nullable Double linkFactor,
        Level level) {

    /** The number and the unit in the tool's output. */
    public record Printed(double value, String unit) {}

    /** How far a figure is carried. */
    public enum Role implements Labelled {
        /** The tool's answer: shown first, and judged unless an expectation names a variant. */
        PRIMARY,
        /** Becomes a measurement too, such as one rank's share or the slowest iteration. */
        SECONDARY,
        /** Progress rows and warm-ups, which only {@code parse} shows. */
        DETAIL
    }

    public Sample {
        level = requireNonNullElse(level, Level.WIRE);
    }

    public Sample(Figure figure, double value, Printed printed, Role role) {
        this(
                figure.benchmark(),
                figure.ranks(),
                figure.bytes(),
                figure.metric(),
                figure.variant(),
                value,
                printed,
                role,
                null,
                null,
                Level.WIRE);
    }

    public Sample repeated(long times) {
        return new Sample(benchmark, ranks, bytes, metric, variant, value, printed, role, times, linkFactor, level);
    }

    /** With what its tool knows of the figure. */
    public Sample rated(@Nullable Double linkFactor, Level level) {
        return new Sample(
                benchmark, ranks, bytes, metric, variant, value, printed, role, repetitions, linkFactor, level);
    }

    public Unit unit() {
        return metric.unit();
    }

    public Figure figure() {
        return new Figure(benchmark, ranks, bytes, metric, variant);
    }
}
