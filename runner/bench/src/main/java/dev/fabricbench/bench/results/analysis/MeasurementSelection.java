package dev.fabricbench.bench.results.analysis;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Expectation;
import dev.fabricbench.bench.results.Measurement;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the measurements that an expectation is about. */
final class MeasurementSelection {
    private MeasurementSelection() {}

    /** Without a variant the tool's primary figure is meant, and without a size its headline size. */
    static List<Measurement> of(Expectation expectation, List<Measurement> measurements) {
        List<Measurement> matching = measurements.stream()
                .filter(measurement -> allows(expectation.path(), measurement.path())
                        && allows(expectation.metric(), measurement.metric().name())
                        && allows(expectation.variant(), measurement.variant())
                        && allows(expectation.bytes(), measurement.bytes())
                        && allows(expectation.ranks(), measurement.ranks())
                        && (expectation.benchmark() == null
                                || expectation.benchmark().equalsIgnoreCase(measurement.benchmark())))
                .toList();
        List<Measurement> primary = matching.stream()
                .filter(measurement -> !measurement.secondary())
                .toList();
        return Headlines.of(primary.isEmpty() ? matching : primary);
    }

    /** What there is to choose from, for someone whose expectation matched nothing. */
    static String describe(List<Measurement> measurements) {
        if (measurements.isEmpty()) {
            return "";
        }
        List<Long> sizes = measurements.stream()
                .map(Measurement::bytes)
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
        return " (" + distinct(measurements, Measurement::benchmark) + ": "
                + distinct(measurements, measurement -> measurement.figure().measure())
                + " on " + distinct(measurements, Measurement::path)
                + (sizes.isEmpty() ? "" : sizes.stream().map(ByteSizes::exact).collect(joining(", ", " at ", "")))
                + ")";
    }

    private static String distinct(List<Measurement> measurements, Function<Measurement, String> name) {
        return measurements.stream().map(name).distinct().collect(joining(", "));
    }

    private static boolean allows(@Nullable Object wanted, @Nullable Object actual) {
        return wanted == null || wanted.equals(actual);
    }
}
