package dev.fabricbench.bench.results;

import java.util.Collection;
import java.util.Collections;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A closed range of values. */
public record Interval(double low, double high) {
    /** The range that the values span; there must be at least one. */
    public static Interval spanning(Collection<Double> values) {
        return new Interval(Collections.min(values), Collections.max(values));
    }

    static Optional<Interval> ofNullable(@Nullable Double low, @Nullable Double high) {
        return low == null || high == null ? Optional.empty() : Optional.of(new Interval(low, high));
    }

    public boolean contains(double value) {
        return low <= value && value <= high;
    }
}
