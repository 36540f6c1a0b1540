package dev.fabricbench.bench.results;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How many times better a path did than the baseline; above 1 always means better.
 *
 * @param low with {@code high}, the 95% interval; null under 6 launches of either path
 */
public record Comparison(
        String step,
        String tool,
        String benchmark,
        @Nullable Integer ranks,
        @Nullable Long bytes,
        Metric metric,
        @Nullable String variant,
        String path,
        String baseline,
        double speedup,
        @Nullable Double low,
        @Nullable Double high,
        List<String> hosts,
        List<String> devices) {

    public Comparison {
        Stream.of(step, tool, benchmark, metric, path, baseline)
                .forEach(field -> requireNonNull(
                        field, "a comparison needs its step, tool, benchmark, metric, path and baseline"));
        hosts = List.copyOf(hosts);
        devices = List.copyOf(devices);
    }

    public Figure figure() {
        return new Figure(benchmark, ranks, bytes, metric, variant);
    }

    /** Whether the measurement is of the same figure on the same hosts, on whichever path. */
    public boolean isAbout(Measurement measurement) {
        return benchmark.equals(measurement.benchmark())
                && metric == measurement.metric()
                && Objects.equals(bytes, measurement.bytes())
                && Objects.equals(variant, measurement.variant())
                && (ranks == null || ranks.equals(measurement.ranks()))
                && (hosts.isEmpty() || hosts.equals(measurement.hosts()));
    }

    public Optional<Interval> interval() {
        return Interval.ofNullable(low, high);
    }
}
