package dev.fabricbench.bench.results;

import static java.util.stream.Collectors.joining;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entry of a step's {@code expect}; a selector that is null matches anything. */
public record Expectation(
        @Nullable String path,
        @Nullable String benchmark,
        @Nullable String metric,
        @Nullable String variant,
        @Nullable Long bytes,
        @Nullable Integer ranks,
        @Nullable Bound atLeast,
        @Nullable Bound atMost) {

    public boolean boundsSpeedup() {
        return Stream.of(atLeast, atMost).anyMatch(bound -> bound != null && bound.kind() == Bound.Kind.SPEEDUP);
    }

    /** The same with only its lower bound, or only its upper one. */
    public Optional<Expectation> side(boolean lower) {
        return Optional.ofNullable(lower ? atLeast : atMost)
                .map(bound -> new Expectation(
                        path, benchmark, metric, variant, bytes, ranks, lower ? bound : null, lower ? null : bound));
    }

    /** The bounds in words: {@code at least 380 Gb/s}. */
    public String bounds() {
        return words(
                " and ",
                atLeast == null ? null : "at least " + atLeast.text(),
                atMost == null ? null : "at most " + atMost.text());
    }

    /** What it selects, in words: {@code rdma bandwidth at 256 MiB}. */
    public String subject() {
        return words(
                " ",
                path,
                benchmark,
                metric,
                variant,
                boundsSpeedup() ? "speedup" : null,
                ranks == null ? null : "on " + ranks + " ranks",
                bytes == null ? null : "at " + ByteSizes.exact(bytes));
    }

    private static String words(String separator, @Nullable String... words) {
        return Stream.of(words).filter(Objects::nonNull).collect(joining(separator));
    }
}
