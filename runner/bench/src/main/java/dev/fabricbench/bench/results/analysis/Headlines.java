package dev.fabricbench.bench.results.analysis;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.MeasuredFigure;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Metric;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Picks the message size that stands for a whole sweep of sizes. */
public final class Headlines {
    private Headlines() {}

    /** Of each curve, the smallest message for a latency and the largest for anything else. */
    public static List<Measurement> of(List<Measurement> measurements) {
        return ends(measurements, metric -> metric.equals(Metric.LATENCY));
    }

    /** Of each curve, the largest message. */
    public static List<Measurement> largest(List<Measurement> measurements) {
        return ends(measurements, metric -> false);
    }

    /** The headlines, and the largest message too for a benchmark that has no bandwidth to speak for it. */
    public static List<Measurement> shown(List<Measurement> measurements) {
        Set<String> withBandwidth = measurements.stream()
                .filter(measurement -> measurement.metric().equals(Metric.BANDWIDTH))
                .map(Measurement::benchmark)
                .collect(toSet());
        List<Measurement> without = measurements.stream()
                .filter(measurement -> !withBandwidth.contains(measurement.benchmark()))
                .toList();
        return without.isEmpty()
                ? of(measurements)
                : Stream.concat(of(measurements).stream(), largest(without).stream())
                        .distinct()
                        .toList();
    }

    /** The figures that are {@link #shown}, for measurements that have the same figures on many hosts. */
    public static Set<Figure> figures(List<Measurement> measurements) {
        Map<Figure, Measurement> examples = new LinkedHashMap<>();
        measurements.forEach(measurement -> examples.putIfAbsent(measurement.figure(), measurement));
        return shown(List.copyOf(examples.values())).stream()
                .map(Measurement::figure)
                .collect(toSet());
    }

    private static List<Measurement> ends(List<Measurement> measurements, Predicate<Metric> smallest) {
        Comparator<Measurement> bySize = Comparator.comparingLong(point -> requireNonNullElse(point.bytes(), 0L));
        return measurements.stream()
                .collect(groupingBy(
                        point -> Map.entry(MeasuredFigure.of(point).atAnySize(), point.retest()),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .stream()
                .map(curve -> smallest.test(curve.get(0).metric())
                        ? Collections.min(curve, bySize)
                        : Collections.max(curve, bySize))
                .toList();
    }
}
