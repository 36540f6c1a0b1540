package dev.fabricbench.bench.results.statistics;

import dev.fabricbench.bench.results.Interval;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Variance;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * How far new values lie from old ones, on a logarithmic scale, as a t-distributed estimate.
 *
 * <p>Ranks cannot be used here: six launches against six never reach the confidence that many comparisons need.
 */
public record Shift(double logRatio, double standardError, double degreesOfFreedom) {
    /** With fewer launches, or fewer deployments, their spread is not known. */
    public static final int FEWEST = 3;

    private static final double TRIMMED_SHARE = 0.2;

    /** The trimmed mean of logarithms and its squared standard error, which an outlier does not move. */
    private record Trimmed(double mean, double squaredError, int kept) {
        static Trimmed of(List<Double> values) {
            double[] logs = values.stream().mapToDouble(Math::log).sorted().toArray();
            int cut = (int) (TRIMMED_SHARE * logs.length);
            int kept = logs.length - 2 * cut;
            double[] winsorised = DoubleStream.of(logs)
                    .map(log -> Math.max(logs[cut], Math.min(logs[logs.length - 1 - cut], log)))
                    .toArray();
            return new Trimmed(
                    Mean.ofRange(logs, cut, cut + kept).getAsDouble(),
                    Variance.of(winsorised).getAsDouble() * (logs.length - 1) / (kept * (kept - 1.0)),
                    kept);
        }
    }

    /** Between positive launches on the same nodes, by Yuen's test. */
    public static Shift between(List<Double> old, List<Double> current) {
        Trimmed before = Trimmed.of(old);
        Trimmed after = Trimmed.of(current);
        double squaredError = before.squaredError + after.squaredError;
        double weights = Math.pow(before.squaredError, 2) / (before.kept - 1)
                + Math.pow(after.squaredError, 2) / (after.kept - 1);
        return new Shift(
                after.mean - before.mean,
                Math.sqrt(squaredError),
                weights > 0 ? squaredError * squaredError / weights : 1);
    }

    /** Of one deployment's launches from the medians of other deployments, as a prediction of one more. */
    public static Shift fromDeployments(List<Double> medians, List<Double> current) {
        double[] logs = medians.stream().mapToDouble(Math::log).toArray();
        double variance = Math.max(Variance.of(logs).getAsDouble(), Trimmed.of(current).squaredError);
        return new Shift(
                Math.log(Medians.of(current)) - Mean.of(logs).getAsDouble(),
                Math.sqrt(variance * (1 + 1.0 / logs.length)),
                logs.length - 1);
    }

    /** The range of new / old, each end of which is wrong with the given probability. */
    public Interval ratios(double risk) {
        double margin = margin(risk);
        return new Interval(Math.exp(logRatio - margin), Math.exp(logRatio + margin));
    }

    /** How far chance alone takes the estimate to one side, but for the given probability. */
    public double margin(double risk) {
        return standardError * TDistribution.of(degreesOfFreedom).inverseSurvivalProbability(risk);
    }
}
