package dev.fabricbench.bench.results.compare;

import dev.fabricbench.bench.results.Interval;
import dev.fabricbench.bench.results.MeasuredFigure;
import dev.fabricbench.bench.results.MeasurementKey;
import dev.fabricbench.bench.results.statistics.Medians;
import dev.fabricbench.bench.results.statistics.Shift;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.statistics.descriptive.Quantile;

/**
 * Finds the nodes of a sweep that have become slower, which the median of all pairs does not show. A node stands for its
 * better launches, since a slow partner or a chance dip spoils only some of them.
 */
record SlowerNodes(MeasuredFigure subject, FigureValues old, FigureValues current) {
    /** One launch cannot tell a node from its partner. */
    private static final int FEWEST_LAUNCHES = 2;

    private static final double BETTER_LAUNCHES = 0.75;
    /** The variance of an upper quartile is 1.86 times that of a mean. */
    private static final double QUARTILE_VARIANCE = 1.86;
    /** A median absolute deviation is worth this share of its values. */
    private static final double MAD_EFFICIENCY = 0.37;

    /** The risk is that of naming any node by chance. */
    List<Change> changes(double risk, double tolerance) {
        List<Double> logs = old.values().stream().map(Math::log).toList();
        double noise = Medians.spread(logs);
        double freedom = Math.max(2, MAD_EFFICIENCY * logs.size());
        Map<String, Change> slower = new LinkedHashMap<>();
        Set<String> compared = new HashSet<>();
        for (int role = 0; role < 2; role++) {
            Map<String, List<Double>> before = byHost(old, role);
            Map<String, List<Double>> after = byHost(current, role);
            double reach = new Shift(0, noise, freedom).margin(risk / (2 * Math.max(1, after.size())));
            after.forEach((host, now) -> {
                List<Double> then = before.getOrDefault(host, List.of());
                if (Math.min(then.size(), now.size()) >= FEWEST_LAUNCHES) {
                    compared.add(host);
                    Change change = change(host, then, now, reach, tolerance);
                    if (change.outcome() == Change.Outcome.WORSE) {
                        slower.putIfAbsent(host, change);
                    }
                }
            });
        }
        // If all are slower, that is the fabric's doing, and the figure as a whole shows it.
        return slower.size() == compared.size() ? List.of() : List.copyOf(slower.values());
    }

    private Change change(String host, List<Double> then, List<Double> now, double reach, double tolerance) {
        double ratio = better(now) / better(then);
        double margin = Math.exp(reach * Math.sqrt(QUARTILE_VARIANCE * (1.0 / then.size() + 1.0 / now.size())));
        MeasurementKey key = subject.key()
                .onHosts(List.of(host))
                .onDevices(current.rails().get(0).devices());
        return Change.judged(
                new MeasuredFigure(subject.step(), key, subject.figure()),
                better(then),
                better(now),
                new Interval(ratio / margin, ratio * margin),
                tolerance,
                false);
    }

    private double better(List<Double> values) {
        double share = subject.figure().metric().higherIsBetter() ? BETTER_LAUNCHES : 1 - BETTER_LAUNCHES;
        return Quantile.withDefaults()
                .with(Quantile.EstimationMethod.HF6)
                .evaluate(values.stream().mapToDouble(Double::doubleValue).toArray(), share);
    }

    private static Map<String, List<Double>> byHost(FigureValues values, int role) {
        Map<String, List<Double>> byHost = new LinkedHashMap<>();
        values.measurements().stream()
                .filter(pair -> role < pair.hosts().size())
                .forEach(pair -> byHost.computeIfAbsent(pair.hosts().get(role), first -> new ArrayList<>())
                        .addAll(pair.launches()));
        return byHost;
    }
}
