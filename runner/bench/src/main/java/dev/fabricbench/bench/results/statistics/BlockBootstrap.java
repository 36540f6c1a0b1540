package dev.fabricbench.bench.results.statistics;

import dev.fabricbench.bench.results.Interval;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.commons.statistics.descriptive.NaNPolicy;
import org.apache.commons.statistics.descriptive.Quantile;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/** The interval of a ratio of medians, resampling whole blocks so that drift common to both paths cancels. */
public final class BlockBootstrap {
    private static final int RESAMPLES = 2000;
    private static final double TAIL = 0.025;

    private BlockBootstrap() {}

    /**
     * The 95% interval of median(numerator) / median(denominator); none under 6 values of either.
     *
     * @param numerator positive values by block; a block whose launch failed is missing
     */
    public static Optional<Interval> ratio(
            Map<Integer, Double> numerator, Map<Integer, Double> denominator, long seed) {
        int fewest = Math.min(numerator.size(), denominator.size());
        if (fewest < Medians.FEWEST_FOR_INTERVAL) {
            return Optional.empty();
        }
        List<Integer> blocks = Stream.concat(numerator.keySet().stream(), denominator.keySet().stream())
                .distinct()
                .sorted()
                .toList();
        double[] above = byBlock(numerator, blocks);
        double[] below = byBlock(denominator, blocks);
        SplittableRandom random = new SplittableRandom(seed);

        double[] drawnAbove = new double[blocks.size()];
        double[] drawnBelow = new double[blocks.size()];
        double[] ratios = new double[RESAMPLES];
        for (int resample = 0; resample < RESAMPLES; resample++) {
            for (int place = 0; place < blocks.size(); place++) {
                int drawn = random.nextInt(blocks.size());
                drawnAbove[place] = above[drawn];
                drawnBelow[place] = below[drawn];
            }
            ratios[resample] = median(drawnAbove) / median(drawnBelow);
        }
        double tail = expandedTail(fewest);
        double[] ends = Quantile.withDefaults()
                .with(Quantile.EstimationMethod.HF6)
                .with(NaNPolicy.EXCLUDE)
                .evaluate(ratios, tail, 1 - tail);
        return Optional.of(new Interval(ends[0], ends[1]));
    }

    /** Sorts in place. This runs after every launch for every figure, and the library's median copies and allocates. */
    private static double median(double[] values) {
        Arrays.sort(values);
        int count = values.length;
        while (count > 1 && Double.isNaN(values[count - 1])) {
            count--;
        }
        return (values[(count - 1) / 2] + values[count / 2]) / 2;
    }

    /** A missing value is NaN, which medians and percentiles leave out. */
    private static double[] byBlock(Map<Integer, Double> values, List<Integer> blocks) {
        return blocks.stream()
                .mapToDouble(block -> values.getOrDefault(block, Double.NaN))
                .toArray();
    }

    /** Plain percentiles are too narrow for small samples; this is Hesterberg's expanded interval. */
    private static double expandedTail(int count) {
        double quantile = TDistribution.of(count - 1).inverseCumulativeProbability(TAIL);
        return NormalDistribution.of(0, 1).cumulativeProbability(Math.sqrt(count / (count - 1.0)) * quantile);
    }
}
