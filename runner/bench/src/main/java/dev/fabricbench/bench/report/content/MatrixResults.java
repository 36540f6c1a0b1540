package dev.fabricbench.bench.report.content;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.matrix.Combination;
import dev.fabricbench.bench.matrix.Matrix;
import dev.fabricbench.bench.matrix.Scaling;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.analysis.Headlines;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a step's matrix shows, of the figure that stands for each of its benchmarks.
 *
 * @param contradicted the entries that took another path than theirs, and so are neither ranked nor drawn
 */
public record MatrixResults(List<Ranking> rankings, List<ScalingCurve> curves, List<Measurement> contradicted) {
    public static MatrixResults of(List<Measurement> measurements, Map<String, String> options) {
        List<Measurement> entries = entries(measurements);
        List<Measurement> sound = entries.stream()
                .filter(entry -> entry.proof() != Proof.CONTRADICTED)
                // The launches were shuffled, and the panels must not be.
                .sorted(Comparator.comparing(Measurement::benchmark)
                        .thenComparing(Measurement::path)
                        .thenComparingInt(entry -> entry.hosts().size())
                        .thenComparing(entry -> entry.key().settings()))
                .toList();
        Scaling scaling = Scaling.WEAK.label().equals(options.get(Matrix.SCALING)) ? Scaling.WEAK : Scaling.STRONG;
        return new MatrixResults(
                Ranking.of(grouped(
                        sound,
                        entry -> List.of(
                                entry.benchmark(), entry.path(), entry.hosts().size()))),
                Stream.of(Combination.NODES, Combination.RANKS_PER_NODE)
                        .map(axis -> curves(axis, sound, scaling))
                        .filter(curves -> !curves.isEmpty())
                        .findFirst()
                        .orElse(List.of()),
                entries.stream()
                        .filter(entry -> entry.proof() == Proof.CONTRADICTED)
                        .toList());
    }

    private static List<ScalingCurve> curves(String axis, List<Measurement> entries, Scaling scaling) {
        List<Measurement> onAxis = entries.stream()
                .filter(entry -> new Combination(entry.parameters()).count(axis).isPresent() && entry.median() > 0)
                .toList();
        return grouped(
                        onAxis,
                        entry -> List.of(
                                entry.benchmark(), entry.path(), new Combination(entry.parameters()).without(axis)))
                .stream()
                .filter(points -> points.size() > 1)
                .map(points -> new ScalingCurve(axis, points, scaling))
                .toList();
    }

    /** For each benchmark, path and combination one measurement: at the headline size, and on the most ranks. */
    private static List<Measurement> entries(List<Measurement> measurements) {
        List<Measurement> headlines = Headlines.of(measurements.stream()
                .filter(measurement -> !measurement.parameters().isEmpty() && !measurement.retest())
                .toList());
        return grouped(headlines, Measurement::benchmark).stream()
                .map(MatrixResults::ofLeadingFigure)
                .flatMap(figure -> grouped(figure, entry -> List.of(entry.path(), entry.parameters())).stream())
                .map(tables -> Collections.max(tables, Comparator.comparingInt(Measurement::ranks)))
                .toList();
    }

    /** A built-in tool's bandwidth, and of the user's figures the first. */
    private static List<Measurement> ofLeadingFigure(List<Measurement> benchmark) {
        Measurement lead = benchmark.stream()
                .filter(entry ->
                        entry.level() != Level.APPLICATION && entry.metric().equals(Metric.BANDWIDTH))
                .findFirst()
                .orElse(benchmark.get(0));
        return benchmark.stream()
                .filter(entry ->
                        entry.metric().equals(lead.metric()) && Objects.equals(entry.variant(), lead.variant()))
                .toList();
    }

    private static Collection<List<Measurement>> grouped(List<Measurement> entries, Function<Measurement, Object> key) {
        return entries.stream()
                .collect(groupingBy(key, LinkedHashMap::new, toList()))
                .values();
    }
}
