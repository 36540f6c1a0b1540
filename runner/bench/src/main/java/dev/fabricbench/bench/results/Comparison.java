package dev.fabricbench.bench.results;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How many times better a path did than the baseline; above 1 always means better.
 *
 * @param key that of the path which is held against the baseline
 * @param low with {@code high}, the 95% interval; null under 6 launches of either path
 */
public record Comparison(
        String step,
        String tool,
        String benchmark,
        @JsonUnwrapped MeasurementKey key,
        @Nullable Long bytes,
        @JsonUnwrapped @JsonProperty("metric_fields") Metric metric,
        @Nullable String variant,
        String baseline,
        double speedup,
        @Nullable Double low,
        @Nullable Double high)
        implements Keyed {
    public Comparison {
        Stream.of(step, tool, benchmark, metric, key, baseline)
                .forEach(field -> requireNonNull(
                        field, "a comparison needs its step, tool, benchmark, metric, path and baseline"));
    }

    public Figure figure() {
        return new Figure(benchmark, ranks(), bytes, metric, variant);
    }

    /** Whether the measurement is of the same figure with the same hosts and parameters, on whichever path. */
    public boolean isAbout(Measurement measurement) {
        return benchmark.equals(measurement.benchmark())
                && metric.equals(measurement.metric())
                && Objects.equals(bytes, measurement.bytes())
                && Objects.equals(variant, measurement.variant())
                && parameters().equals(measurement.parameters())
                && (ranks() == 0 || ranks() == measurement.ranks())
                && (hosts().isEmpty() || hosts().equals(measurement.hosts()));
    }

    public Optional<Interval> interval() {
        return Interval.ofNullable(low, high);
    }
}
