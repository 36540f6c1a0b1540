package dev.fabricbench.bench.report.content;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.matrix.Combination;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A ranking or a step's scaling curves in words, for every format.
 *
 * @param settings as lines to paste: the winner's, or without one those that are shown to be needed
 * @param curves those in the table, if it is about scaling
 */
public record MatrixPanel(
        String title, Table table, List<String> notes, List<String> settings, List<ScalingCurve> curves) {

    /** None for a step without a matrix. */
    public static List<MatrixPanel> of(StepSection section) {
        Map<String, String> options = section.step().map(Step::options).orElse(Map.of());
        MatrixResults results = MatrixResults.of(section.measurements(), options);
        return Stream.concat(
                        results.rankings().stream()
                                .map(ranking -> new RankingText(ranking, results.contradicted(), options).panel()),
                        results.curves().stream()
                                .collect(groupingBy(curve -> curve.first().benchmark(), LinkedHashMap::new, toList()))
                                .values()
                                .stream()
                                .map(MatrixPanel::scaling))
                .toList();
    }

    /** {@code PingPong bandwidth at 4 MiB}, without what differs between the entries. */
    static String figure(List<Measurement> entries) {
        Measurement first = entries.get(0);
        boolean oneSize = entries.stream().allMatch(entry -> Objects.equals(entry.bytes(), first.bytes()));
        return new Figure(first.benchmark(), null, oneSize ? first.bytes() : null, first.metric(), first.variant())
                .toString();
    }

    static String interval(Measurement entry) {
        return entry.interval().map(span -> Words.span(span, entry.scale())).orElse("");
    }

    private static MatrixPanel scaling(List<ScalingCurve> curves) {
        boolean overNodes = curves.get(0).axis().equals(Combination.NODES);
        Table table = new Table(
                List.of(
                        Table.Column.number(overNodes ? "Nodes" : "Ranks per node"),
                        Table.Column.number("Median"),
                        Table.Column.number("95% interval"),
                        Table.Column.number("Speedup"),
                        Table.Column.number("Efficiency"),
                        Table.Column.text("Proof")),
                curves.stream()
                        .flatMap(curve -> curve.points().stream()
                                .map(point -> Table.Row.of(
                                        curve.name(),
                                        Integer.toString(curve.count(point)),
                                        ResultTables.value(point),
                                        interval(point),
                                        Words.times(curve.speedup(point)),
                                        Words.percent(curve.efficiency(point)),
                                        point.hosts().size() == 1
                                                ? "one node"
                                                : point.proof().label())))
                        .toList());
        List<Measurement> points =
                curves.stream().flatMap(curve -> curve.points().stream()).toList();
        return new MatrixPanel(
                "Scaling of " + figure(points) + " over " + (overNodes ? "nodes" : "ranks"),
                table.withoutEmptyColumns(),
                curves.stream().map(ScalingCurve::basis).distinct().toList(),
                List.of(),
                curves);
    }
}
