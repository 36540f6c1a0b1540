package dev.fabricbench.bench.report.content;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Comparison;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables of a step's figures. */
public final class ResultTables {
    private ResultTables() {}

    /** The figures that stand for the step. */
    public static Table headlines(StepSection chapter) {
        return chapter.isSweep() ? RailTables.rails(chapter.rails()) : of(chapter, chapter.headlines());
    }

    public static Table of(StepSection chapter, List<Measurement> measurements) {
        Function<Measurement, String> labels = labels(measurements);
        return new Table(
                        List.of(
                                Table.Column.text("Path"),
                                Table.Column.number("Median"),
                                Table.Column.number("95% interval"),
                                Table.Column.number("n"),
                                Table.Column.number("Of link"),
                                Table.Column.number("Speedup"),
                                Table.Column.text("Proof"),
                                Table.Column.text("Note")),
                        measurements.stream()
                                .map(measurement -> row(chapter, measurement, labels.apply(measurement)))
                                .toList())
                .withoutEmptyColumns();
    }

    /** What to know when reading the step's table. */
    public static List<String> notes(StepSection chapter) {
        boolean tooFew = !chapter.isSweep()
                && chapter.headlines().stream()
                        .anyMatch(measurement ->
                                !measurement.retest() && measurement.interval().isEmpty());
        List<String> notes = new ArrayList<>();
        if (chapter.measurements().isEmpty()) {
            notes.add("No launch gave a result.");
        }
        if (tooFew) {
            notes.add("There is no interval under " + Medians.FEWEST_FOR_INTERVAL + " launches.");
        }
        notes.addAll(chapter.references());
        return notes;
    }

    /** The path and the parameters, and as much more as it takes to tell two rows of a figure apart. */
    private static Function<Measurement, String> labels(List<Measurement> measurements) {
        List<Function<Measurement, String>> longerAndLonger = List.of(
                one -> one.key().label(),
                one -> one.key().label() + (one.retest() ? " again on " + Words.names(one.hosts()) : ""),
                one -> one.key().label() + (one.retest() ? " again on " : " on ") + Words.names(one.hosts()));
        return longerAndLonger.stream()
                .filter(label -> measurements.stream()
                                .map(one -> List.of(one.figure().caption(), label.apply(one)))
                                .distinct()
                                .count()
                        == measurements.size())
                .findFirst()
                .orElse(one -> one.key().label() + (one.retest() ? " again on " : " on ")
                        + String.join(", ", one.hosts()) + " (" + String.join(", ", one.devices()) + ")");
    }

    private static Table.Row row(StepSection chapter, Measurement measurement, String label) {
        return Table.Row.of(
                measurement.figure().caption(),
                label,
                value(measurement),
                measurement
                        .interval()
                        .map(interval -> Words.span(interval, measurement.scale()))
                        .orElse(""),
                Integer.toString(measurement.launches().size()),
                share(measurement),
                chapter.comparison(measurement).map(ResultTables::speedup).orElse(""),
                measurement.proof().label(),
                note(measurement));
    }

    public static String value(Measurement measurement) {
        return measurement.scale().format(measurement.median());
    }

    public static String speedup(Comparison comparison) {
        return Words.times(comparison.speedup())
                + comparison
                        .interval()
                        .map(interval -> " (" + Words.span(interval) + ")")
                        .orElse("");
    }

    private static String share(Measurement measurement) {
        return Optional.ofNullable(measurement.linkShare()).map(Words::percent).orElse("");
    }

    private static String note(Measurement measurement) {
        return Stream.of(
                        measurement.failed() > 0 ? measurement.failed() + " failed" : "",
                        measurement.outliers().isEmpty()
                                ? ""
                                : Words.count(measurement.outliers().size(), "outlier"),
                        measurement.suspect() ? "suspect" : "",
                        measurement.retest() ? "retest" : "")
                .filter(note -> !note.isEmpty())
                .collect(joining(", "));
    }
}
