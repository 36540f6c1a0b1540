package dev.fabricbench.bench.report.content;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.results.Comparison;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The tables of a step's figures. */
public final class ResultTables {
    private ResultTables() {}

    /** The figures that stand for the step. */
    public static Table headlines(StepSection chapter) {
        return chapter.isSweep() ? sweep(chapter) : of(chapter, chapter.headlines());
    }

    public static Table of(StepSection chapter, List<Measurement> measurements) {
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
                                .map(measurement -> row(chapter, measurement))
                                .toList())
                .withoutEmptyColumns();
    }

    /** What to know when reading the step's table. */
    public static List<String> notes(StepSection chapter) {
        boolean tooFew = !chapter.isSweep()
                && chapter.headlines().stream()
                        .anyMatch(measurement -> measurement.interval().isEmpty());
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

    /** The worst pairs of a sweep, worst first. */
    public static Table slowest(List<Measurement> pairs, int most) {
        return new Table(
                        List.of(
                                Table.Column.text("Pair"),
                                Table.Column.text("Device"),
                                Table.Column.number("Value"),
                                Table.Column.number("Of link"),
                                Table.Column.text("Proof"),
                                Table.Column.text("Note")),
                        worstFirst(pairs).stream()
                                .limit(most)
                                .map(pair -> Table.Row.of(
                                        "",
                                        String.join(" to ", pair.hosts()),
                                        Words.names(pair.devices()),
                                        value(pair),
                                        share(pair),
                                        pair.proof().label(),
                                        note(pair)))
                                .toList())
                .withoutEmptyColumns();
    }

    /** A sweep's headline figures, one list of pairs for each figure and path. */
    public static Collection<List<Measurement>> pairs(StepSection chapter) {
        return chapter.headlines().stream()
                .collect(groupingBy(pair -> List.of(pair.figure(), pair.path()), LinkedHashMap::new, toList()))
                .values();
    }

    private static Table.Row row(StepSection chapter, Measurement measurement) {
        return Table.Row.of(
                measurement.figure().toString(),
                measurement.path(),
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

    private static Table sweep(StepSection chapter) {
        return new Table(
                        List.of(
                                Table.Column.text("Path"),
                                Table.Column.number("Pairs"),
                                Table.Column.number("Worst"),
                                Table.Column.number("Median"),
                                Table.Column.number("Best"),
                                Table.Column.number("Of link"),
                                Table.Column.text("Proof")),
                        pairs(chapter).stream()
                                .map(pairs -> worstFirst(pairs.stream()
                                        .filter(pair -> !pair.retest())
                                        .toList()))
                                .filter(pairs -> !pairs.isEmpty())
                                .map(ResultTables::sweepRow)
                                .toList())
                .withoutEmptyColumns();
    }

    private static Table.Row sweepRow(List<Measurement> worstFirst) {
        Measurement middle = worstFirst.get(worstFirst.size() / 2);
        double median = Medians.of(worstFirst.stream().map(Measurement::median).toList());
        return Table.Row.of(
                middle.figure().toString(),
                middle.path(),
                Integer.toString(worstFirst.size()),
                value(worstFirst.get(0)),
                new Quantity(median, middle.unit()).toString(),
                value(worstFirst.get(worstFirst.size() - 1)),
                middle.linkRate() == null ? "" : Words.percent(median / middle.linkRate()),
                EvidenceTables.tally(worstFirst.stream().map(Measurement::proof).toList()));
    }

    private static List<Measurement> worstFirst(List<Measurement> pairs) {
        return pairs.stream()
                .sorted(Comparator.comparingDouble(pair -> pair.metric().speedup(pair.median(), 1)))
                .toList();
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
