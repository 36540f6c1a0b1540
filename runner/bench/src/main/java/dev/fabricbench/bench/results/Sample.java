package dev.fabricbench.bench.results;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * One figure from one launch, in its metric's unit and as the tool printed it.
 *
 * @param repetitions how many iterations it averages, if the output says
 */
public record Sample(
        String benchmark,
        @Nullable Integer ranks,
        @Nullable Long bytes,
        Metric metric,
        @Nullable String variant,
        double value,
        Printed printed,
        Role role,
        @Nullable Long repetitions) {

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
                null);
    }

    public Sample repeated(long times) {
        return new Sample(benchmark, ranks, bytes, metric, variant, value, printed, role, times);
    }

    @JsonProperty
    public Unit unit() {
        return metric.unit();
    }

    public Figure figure() {
        return new Figure(benchmark, ranks, bytes, metric, variant);
    }
}
