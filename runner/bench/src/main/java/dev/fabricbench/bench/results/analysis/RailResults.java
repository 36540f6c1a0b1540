package dev.fabricbench.bench.results.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.MeasuredFigure;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.MeasurementKey;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A sweep's pairs on one rail, for one figure. Retests stand beside the readings, and never replace them.
 *
 * @param devices the names that the rail's device has on the hosts
 * @param pairs as they were first measured
 * @param good what good pairs reach
 */
public record RailResults(
        String step,
        String path,
        List<String> devices,
        Figure figure,
        List<Measurement> pairs,
        List<Measurement> retests,
        double good) {
    /** The rails of each of a sweep's headline figures. The figure that the sweep is judged by comes first. */
    public static List<RailResults> of(Run run, Step sweep) {
        Optional<StepConclusion> conclusion =
                Optional.ofNullable(run.conclusions().get(sweep.name()));
        List<Measurement> measurements = run.measurements().stream()
                .filter(measurement -> measurement.step().equals(sweep.name()) && !measurement.secondary())
                .toList();
        Set<Figure> headlines = Headlines.figures(measurements);
        Map<MeasuredFigure, List<Measurement>> byRail = new HashMap<>();
        Map<List<Object>, List<String>> railDevices = new HashMap<>();
        for (Measurement pair : measurements) {
            if (headlines.contains(pair.figure())) {
                List<String> devices = railDevices.computeIfAbsent(
                        List.of(pair.path(), pair.devices()),
                        first -> conclusion
                                .flatMap(one -> one.railOf(pair))
                                .map(StepConclusion.Rail::devices)
                                .orElse(pair.devices()));
                MeasurementKey rail = new MeasurementKey(pair.path(), List.of(), devices, pair.ranks());
                byRail.computeIfAbsent(
                                new MeasuredFigure(sweep.name(), rail, pair.figure()), first -> new ArrayList<>())
                        .add(pair);
            }
        }
        List<Metric> order = Stream.concat(
                        measurements.stream()
                                .filter(pair -> pair.level() == Level.APPLICATION)
                                .map(Measurement::metric),
                        Metric.STANDARD.stream())
                .distinct()
                .toList();
        return byRail.entrySet().stream()
                .flatMap(rail -> of(rail.getKey(), rail.getValue(), conclusion).stream())
                .sorted(Comparator.comparingInt((RailResults rail) -> rank(rail.figure.metric(), order, sweep))
                        .thenComparing(rail -> rail.figure.toString())
                        .thenComparingInt(rail -> sweep.paths().indexOf(rail.path))
                        .thenComparingInt(rail -> rail.devices.toString().length())
                        .thenComparing(rail -> rail.devices.toString()))
                .toList();
    }

    /** Those of the figure that the sweep is judged by. */
    public static List<RailResults> judged(List<RailResults> all) {
        return all.stream()
                .filter(rail -> rail.figure.equals(all.get(0).figure))
                .toList();
    }

    /** {@code rdma mlx5_0}. */
    public String label() {
        return path + " " + Words.names(devices);
    }

    /** What the same rail and figure are called in another run. */
    public MeasuredFigure subject() {
        return new MeasuredFigure(
                step, new MeasurementKey(path, List.of(), devices, pairs.get(0).ranks()), figure);
    }

    public boolean carries(MeasurementKey measured) {
        return measured.path().equals(path) && devices.containsAll(measured.devices());
    }

    /** A value as a share of what good pairs reach; under 1 is always worse. */
    public double share(double value) {
        double share = figure.metric().speedup(value, good);
        return Double.isNaN(share) ? 1 : share;
    }

    public List<Double> values() {
        List<Double> values = new ArrayList<>();
        pairs.forEach(pair -> values.addAll(pair.launches()));
        return values;
    }

    public String format(double value) {
        return new Quantity(value, figure.metric().unit()).toString();
    }

    /** The figure's value in a launch, if it has one. */
    public Optional<Double> valueIn(Launch launch) {
        List<Double> values = launch.samples().stream()
                .filter(sample -> sample.metric().equals(figure.metric())
                        && sample.benchmark().equals(figure.benchmark())
                        && Objects.equals(sample.bytes(), figure.bytes())
                        && Objects.equals(sample.variant(), figure.variant()))
                .map(Sample::value)
                .toList();
        return values.isEmpty() ? Optional.empty() : Optional.of(Medians.of(values));
    }

    /** Each host's values in one role, which is 0 for the sender and 1 for the receiver, but for those with these partners. */
    public Map<String, List<Double>> byHost(int role, Set<String> leftOut) {
        Map<String, List<Double>> values = new LinkedHashMap<>();
        for (Measurement pair : pairs) {
            if (role < pair.hosts().size()) {
                String host = pair.hosts().get(role);
                if (leftOut.contains(host) || Collections.disjoint(leftOut, pair.hosts())) {
                    values.computeIfAbsent(host, first -> new ArrayList<>()).addAll(pair.launches());
                }
            }
        }
        return values;
    }

    private static Optional<RailResults> of(
            MeasuredFigure rail, List<Measurement> all, Optional<StepConclusion> conclusion) {
        Map<Boolean, List<Measurement>> byRetest = all.stream().collect(partitioningBy(Measurement::retest));
        List<Measurement> pairs = requireNonNull(byRetest.get(false));
        if (pairs.isEmpty()) {
            return Optional.empty();
        }
        double own = nearTheTop(all, rail.figure().metric());
        // The conclusion's value is of the one figure that it judged, and another metric is orders of magnitude away.
        double good = conclusion
                .flatMap(one -> one.railOf(rail))
                .map(StepConclusion.Rail::good)
                .filter(judged -> Math.abs(Math.log10(judged / own)) < 3)
                .orElse(own);
        return Optional.of(new RailResults(
                rail.step(),
                rail.path(),
                rail.devices(),
                rail.figure(),
                pairs,
                requireNonNull(byRetest.get(true)),
                good));
    }

    /** The median of the pairs near the top, since the plain median is slow as soon as three nodes in ten are. */
    private static double nearTheTop(List<Measurement> pairs, Metric metric) {
        List<Double> scores = pairs.stream()
                .map(pair -> metric.speedup(pair.median(), 1))
                .sorted()
                .toList();
        double top = scores.get(scores.size() * 9 / 10);
        return metric.speedup(
                Medians.of(scores.stream()
                        .filter(score -> score >= Math.min(top, 0.8 * top))
                        .toList()),
                1);
    }

    private static int rank(Metric metric, List<Metric> order, Step sweep) {
        boolean expected = sweep.expectations().stream()
                .anyMatch(expectation -> metric.name().equals(expectation.metric()));
        return order.indexOf(metric) + (expected ? 0 : order.size() + 1);
    }
}
