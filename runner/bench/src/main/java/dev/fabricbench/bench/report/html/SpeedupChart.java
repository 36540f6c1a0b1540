package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.report.content.ResultTables;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.Comparison;
import dev.fabricbench.bench.results.Interval;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Measurement;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The headline speedups on one axis, from the wire up to a query, which shows how much of the gain reaches the work. */
final class SpeedupChart {
    private static final double WIDEST_LINEAR = 30;

    private record Row(Comparison comparison, Measurement measurement, Measurement baseline) {}

    private SpeedupChart() {}

    static Optional<Element> of(List<StepSection> chapters, Legend legend) {
        List<Row> rows = chapters.stream()
                .filter(chapter -> !chapter.isSweep())
                .flatMap(SpeedupChart::rows)
                .toList();
        if (rows.isEmpty()) {
            return Optional.empty();
        }
        Axis axis = axis(rows);
        Element chart = tag("div").styled("speedups");
        rows.stream()
                .collect(groupingBy(row -> row.measurement().level(), TreeMap::new, toList()))
                .forEach((level, ofLevel) ->
                        chart.add(tag("h3", title(level))).add(ofLevel.stream().map(row -> row(row, axis, legend))));
        return Optional.of(chart.add(
                tag("div").styled("speedup").add(tag("p"), StripChart.ruler(axis, tick -> Axis.label(tick) + "x")),
                tag("p", "Right of the upright line at 1x is better than the baseline. Whiskers are 95% intervals.")
                        .styled("quiet")));
    }

    private static String title(Level level) {
        return switch (level) {
            case WIRE -> "Wire";
            case COLLECTIVE -> "Collective";
            case SHUFFLE -> "Shuffle";
            case QUERY -> "Query";
            case APPLICATION -> "Application";
        };
    }

    private static Stream<Row> rows(StepSection chapter) {
        return chapter.headlines().stream()
                .flatMap(measurement -> chapter
                        .comparison(measurement)
                        .flatMap(comparison -> chapter.baseline(comparison)
                                .map(baseline -> new Row(comparison, measurement, baseline)))
                        .stream());
    }

    private static Axis axis(List<Row> rows) {
        Interval ratios = Interval.spanning(rows.stream()
                .map(Row::comparison)
                .flatMap(comparison -> Stream.of(1.0, comparison.speedup(), comparison.low(), comparison.high()))
                .filter(Objects::nonNull)
                .toList());
        return ratios.high() > WIDEST_LINEAR && ratios.low() > 0
                ? Axis.logarithmic(ratios)
                : Axis.linear(ratios.high(), 1);
    }

    private static Element row(Row row, Axis axis, Legend legend) {
        Comparison comparison = row.comparison();
        StripChart strip = new StripChart(axis, legend.style(comparison.path()))
                .bar(1, comparison.speedup())
                .mark(1);
        comparison.interval().ifPresent(strip::whisker);
        strip.dot(comparison.speedup(), false);
        String values = Legend.name(row.measurement()) + " " + ResultTables.value(row.measurement()) + " against "
                + Legend.name(row.baseline()) + " " + ResultTables.value(row.baseline());
        return tag("div")
                .styled("speedup")
                .add(
                        tag(
                                        "p",
                                        (row.measurement().figure() + " "
                                                        + row.measurement()
                                                                .key()
                                                                .settings())
                                                .strip())
                                .add(tag("small", values)),
                        strip.element(),
                        tag("b", ResultTables.speedup(comparison)));
    }
}
