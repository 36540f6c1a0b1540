package dev.fabricbench.bench.results;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One figure on one path, over all its launches.
 *
 * @param key its ranks are those of the figure, which can be fewer than were started
 * @param launches one value from each launch that succeeded, in the order they ran; in a long sweep, a sample
 * @param low with {@code high}, the 95% interval of the median; null under 6 launches
 * @param secondary whether it only adds detail to another figure of the same launches
 * @param outliers places in {@code launches}, from 0; they count like any other value
 * @param failed launches that failed or timed out, and so gave no value
 * @param suspect whether any of its launches was marked as suspect
 * @param linkRate the value, in B/s, that it would have on a full link
 */
public record Measurement(
        String step,
        String tool,
        String benchmark,
        @JsonUnwrapped MeasurementKey key,
        Proof proof,
        @Nullable Long bytes,
        @JsonUnwrapped @JsonProperty("metric_fields") Metric metric,
        @Nullable String variant,
        List<Double> launches,
        double median,
        @Nullable Double low,
        @Nullable Double high,
        boolean secondary,
        List<Integer> outliers,
        int failed,
        boolean suspect,
        boolean retest,
        @Nullable Double linkRate,
        Level level)
        implements Keyed {

    public Measurement {
        level = requireNonNullElse(level, Level.WIRE);
        launches = List.copyOf(launches);
        outliers = List.copyOf(outliers);
    }

    public Unit unit() {
        return metric.unit();
    }

    /** The median as a fraction of the link's rate. */
    @JsonProperty
    public @Nullable Double linkShare() {
        return linkRate == null ? null : median / linkRate;
    }

    public Figure figure() {
        return new Figure(benchmark, ranks(), bytes, metric, variant);
    }

    public Optional<Interval> interval() {
        return Interval.ofNullable(low, high);
    }

    /** The proof that a judgement goes by. On one node there is no path, and so none that could have been wrong. */
    public Proof proofToJudgeBy() {
        return proof == Proof.UNKNOWN && key.spansOneNode() ? Proof.PROVEN : proof;
    }

    /** The unit to show it in. */
    public Scale scale() {
        return Scale.fitting(median, unit());
    }

    public Measurement at(Level level) {
        return new Measurement(
                step, tool, benchmark, key, proof, bytes, metric, variant, launches, median, low, high, secondary,
                outliers, failed, suspect, retest, linkRate, level);
    }
}
