package dev.fabricbench.bench.results.statistics;

import dev.fabricbench.bench.results.Interval;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Median;
import org.apache.commons.statistics.distribution.BinomialDistribution;

/** The median of a few launches, and how sure it is. */
public final class Medians {
    /** With fewer, even the smallest and largest value enclose the median less than 95% of the time. */
    public static final int FEWEST_FOR_INTERVAL = 6;

    private static final double TAIL = 0.025;
    private static final double OUTLIER_SCORE = 3.5;
    private static final double NORMAL_DEVIATIONS_PER_MAD = 1.4826;
    private static final double NEGLIGIBLE_SHARE = 0.05;

    private Medians() {}

    public static double of(Collection<Double> values) {
        // Most of a large sweep's medians are of one value.
        if (values.size() == 1) {
            return values.iterator().next();
        }
        return Median.withDefaults()
                .evaluate(values.stream().mapToDouble(Double::doubleValue).toArray());
    }

    /** The 95% interval from order statistics, which assumes nothing about the distribution. */
    public static Optional<Interval> interval(Collection<Double> values) {
        if (values.size() < FEWEST_FOR_INTERVAL) {
            return Optional.empty();
        }
        List<Double> sorted = values.stream().sorted().toList();
        int trimmed = BinomialDistribution.of(sorted.size(), 0.5).inverseCumulativeProbability(TAIL) - 1;
        return Optional.of(new Interval(sorted.get(trimmed), sorted.get(sorted.size() - 1 - trimmed)));
    }

    /** The standard deviation as the median absolute deviation gives it, which outliers do not move. */
    public static double spread(Collection<Double> values) {
        double median = of(values);
        return NORMAL_DEVIATIONS_PER_MAD
                * of(values.stream().map(value -> Math.abs(value - median)).toList());
    }

    /** The places of values that lie far from the rest, by the modified z-score, and more than 5% off. */
    public static List<Integer> outliers(List<Double> values) {
        if (values.size() < FEWEST_FOR_INTERVAL) {
            return List.of();
        }
        double median = of(values);
        List<Double> deviations =
                values.stream().map(value -> Math.abs(value - median)).toList();
        double limit = Math.max(OUTLIER_SCORE * spread(values), NEGLIGIBLE_SHARE * median);
        return IntStream.range(0, values.size())
                .filter(place -> deviations.get(place) > limit)
                .boxed()
                .toList();
    }
}
