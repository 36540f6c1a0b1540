package dev.fabricbench.bench.report.content;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Interval;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Scale;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.analysis.RailResults;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The tables of a sweep. */
public final class RailTables {
    private RailTables() {}

    /** A row for each rail, since a median over rails that differ is a value that no pair measured. */
    public static Table rails(List<RailResults> rails) {
        return new Table(
                        List.of(
                                Table.Column.text("Path"),
                                Table.Column.text("Rail"),
                                Table.Column.number("Pairs"),
                                Table.Column.number("Worst"),
                                Table.Column.number("Median"),
                                Table.Column.number("Best"),
                                Table.Column.number("Full link"),
                                Table.Column.number("Of link"),
                                Table.Column.text("Proof")),
                        rails.stream().map(RailTables::row).toList())
                .withoutEmptyColumns();
    }

    /** The pairs with the worst launches, and what they reached when they were measured again. */
    public static Table worstPairs(List<RailResults> rails, int most) {
        record Ranked(RailResults rail, Measurement pair, double worst) {}
        return new Table(
                        List.of(
                                Table.Column.text("Pair"),
                                Table.Column.text("Device"),
                                Table.Column.number("Worst launch"),
                                Table.Column.number("Of good pairs"),
                                Table.Column.number("Launches"),
                                Table.Column.number("Retests"),
                                Table.Column.text("Proof")),
                        rails.stream()
                                .flatMap(rail -> rail.pairs().stream()
                                        .map(pair -> new Ranked(
                                                rail,
                                                pair,
                                                Collections.min(
                                                        pair.launches(), Comparator.comparingDouble(rail::share)))))
                                .sorted(Comparator.comparingDouble(
                                        ranked -> ranked.rail().share(ranked.worst())))
                                .limit(most)
                                .map(ranked -> Table.Row.of(
                                        "",
                                        String.join(" to ", ranked.pair().hosts()),
                                        Words.names(ranked.pair().devices()),
                                        ranked.rail().format(ranked.worst()),
                                        Words.percent(ranked.rail().share(ranked.worst())),
                                        Integer.toString(
                                                ranked.pair().launches().size()),
                                        retests(ranked.rail(), ranked.pair()),
                                        ranked.pair().proof().label()))
                                .toList())
                .withoutEmptyColumns();
    }

    private static Table.Row row(RailResults rail) {
        List<Double> values = rail.values().stream()
                .sorted(Comparator.comparingDouble(rail::share))
                .toList();
        // A value that was measured: where half of the pairs are slow, the mean of the middle two is nobody's.
        double median = values.get(values.size() / 2);
        Optional<Double> full = Optional.ofNullable(rail.pairs().get(0).linkRate());
        return Table.Row.of(
                rail.figure().caption(),
                rail.path(),
                Words.names(rail.devices()),
                Integer.toString(rail.pairs().size()),
                rail.format(values.get(0)),
                rail.format(median),
                rail.format(values.get(values.size() - 1)),
                full.map(rail::format).orElse(""),
                full.map(rate -> Words.percent(median / rate)).orElse(""),
                EvidenceTables.tally(
                        rail.pairs().stream().map(Measurement::proof).toList()));
    }

    private static String retests(RailResults rail, Measurement pair) {
        List<Double> values = rail.retests().stream()
                .filter(retest -> retest.hosts().equals(pair.hosts()))
                .flatMap(retest -> retest.launches().stream())
                .toList();
        if (values.size() < 2) {
            return values.stream().map(rail::format).collect(joining());
        }
        Interval span = Interval.spanning(values);
        return Scale.fitting(span.high(), pair.unit()).format(span);
    }
}
