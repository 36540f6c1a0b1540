package dev.fabricbench.bench.report.content;

import static java.util.Objects.requireNonNull;

import dev.fabricbench.bench.matrix.Combination;
import dev.fabricbench.bench.matrix.Scaling;
import dev.fabricbench.bench.results.Measurement;
import java.util.Comparator;
import java.util.List;

/**
 * One figure over the counts of nodes or of ranks, with all other settings the same.
 *
 * @param axis the matrix's name that varies
 * @param points from the smallest count up
 */
public record ScalingCurve(String axis, List<Measurement> points, Scaling scaling) {
    public ScalingCurve {
        points = points.stream()
                .sorted(Comparator.comparingInt(point -> count(axis, point)))
                .toList();
    }

    public int count(Measurement point) {
        return count(axis, point);
    }

    public Measurement first() {
        return points.get(0);
    }

    /** The path and the other settings. */
    public String name() {
        return (first().path() + " " + new Combination(first().parameters()).without(axis)).strip();
    }

    /** How many times better it is than the first point. */
    public double speedup(Measurement point) {
        return point.metric().speedup(point.median(), first().median());
    }

    public double efficiency(Measurement point) {
        return speedup(point) / idealSpeedup(point);
    }

    /** The value that the point would have at an efficiency of 100%. */
    public double ideal(Measurement point) {
        return point.metric().higherIsBetter()
                ? first().median() * idealSpeedup(point)
                : first().median() / idealSpeedup(point);
    }

    /** What counts as an efficiency of 100%. */
    public String basis() {
        String more = axis.equals(Combination.NODES) ? "nodes" : "ranks";
        return "An efficiency of 100% is a figure that "
                + (isProportional()
                        ? "improves in proportion to the " + more
                        : hasLinkRates()
                                ? "keeps its share of the links with more " + more
                                : "stays the same with more " + more)
                + ", from the first row on.";
    }

    private double idealSpeedup(Measurement point) {
        if (isProportional()) {
            return (double) count(point) / count(first());
        }
        return hasLinkRates() ? requireNonNull(point.linkRate()) / requireNonNull(first().linkRate()) : 1;
    }

    /** A message or a collective is no work that more nodes could share. */
    private boolean isProportional() {
        return switch (first().level()) {
            case WIRE, COLLECTIVE -> false;
            case SHUFFLE, QUERY, APPLICATION ->
                !hasLinkRates()
                        && (scaling == Scaling.STRONG || first().metric().higherIsBetter());
        };
    }

    private boolean hasLinkRates() {
        return points.stream().allMatch(point -> point.linkRate() != null);
    }

    private static int count(String axis, Measurement point) {
        return new Combination(point.parameters()).count(axis).orElseThrow();
    }
}
