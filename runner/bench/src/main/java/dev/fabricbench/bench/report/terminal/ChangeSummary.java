package dev.fabricbench.bench.report.terminal;

import dev.fabricbench.bench.report.content.Table;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.compare.Baseline;
import dev.fabricbench.bench.results.compare.Change;
import dev.fabricbench.bench.results.compare.RunComparison;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code compare} prints. */
public final class ChangeSummary {
    private ChangeSummary() {}

    public static List<String> lines(RunComparison comparison) {
        List<String> lines = new ArrayList<>(TextTable.lines(changes(comparison)));
        lines.add("");
        lines.add(comparison.setup().isEmpty() ? "The set-up is the same." : "The set-up differs:");
        lines.addAll(TextTable.lines(setup(comparison)));
        lines.add("");
        lines.add(basis(comparison));
        Stream.concat(comparison.changes().stream().map(Change::reason), comparison.gaps().stream())
                .filter(reason -> !reason.isEmpty())
                .distinct()
                .forEach(reason -> lines.add(Words.plain(reason)));
        comparison
                .rejection()
                .ifPresent(errors -> lines.add(Words.plain("The new run was rejected" + (errors.isEmpty() ? "" : ": ")
                        + Words.names(
                                errors.stream()
                                        .map(error -> (Words.place(error) + " [" + error.code() + "]").strip())
                                        .toList(),
                                "; ")
                        + ".")));
        lines.add(Words.plain(conclusion(comparison)));
        return lines;
    }

    /** The headline figures, and any other that moved. */
    private static Table changes(RunComparison comparison) {
        return new Table(
                        List.of(
                                Table.Column.text("Path"),
                                Table.Column.number("Old"),
                                Table.Column.number("New"),
                                Table.Column.number("Change"),
                                Table.Column.number("Allowing for noise"),
                                Table.Column.text("Outcome")),
                        comparison.changes().stream()
                                .filter(change -> change.headline()
                                        || change.outcome() == Change.Outcome.WORSE
                                        || change.outcome() == Change.Outcome.BETTER)
                                .map(change -> Table.Row.of(
                                        change.subject().step() + ": "
                                                + change.subject().figure().caption(),
                                        change.subject().label(),
                                        value(change, change.old()),
                                        value(change, change.current()),
                                        change.old() > 0 ? Words.change(change.current() / change.old()) : "",
                                        change.ratios() == null
                                                ? ""
                                                : Words.change(change.ratios().low()) + " to "
                                                        + Words.change(
                                                                change.ratios().high()),
                                        change.outcome().label().replace('_', ' ')))
                                .toList())
                .withoutEmptyColumns();
    }

    private static Table setup(RunComparison comparison) {
        return new Table(
                Stream.of("", "Old", "New").map(Table.Column::text).toList(),
                comparison.setup().stream()
                        .map(difference -> Table.Row.of("", difference.what(), difference.old(), difference.current()))
                        .toList());
    }

    private static String basis(RunComparison comparison) {
        Baseline baseline = comparison.baseline();
        return "Compared "
                + Words.count(
                        comparison.changes().stream()
                                .filter(change -> change.subject().hosts().isEmpty())
                                .count(),
                        "figure")
                + " with "
                + Words.count(baseline.runs().count(), "old run")
                + (baseline.sameNodes()
                        ? " on the same nodes"
                        : " from " + Words.count(baseline.deployments().size(), "other deployment"))
                + ", at a tolerance of "
                + Words.tolerance(comparison.tolerance()) + " and 95% confidence over all figures.";
    }

    private static String conclusion(RunComparison comparison) {
        Optional<Change> worst = comparison.changes().stream()
                .filter(change -> change.outcome() == Change.Outcome.WORSE)
                .min(Comparator.comparingDouble(
                        change -> change.subject().figure().metric().speedup(change.current(), change.old())));
        if (worst.isPresent()) {
            Change change = worst.get();
            long worse = comparison.count(Change.Outcome.WORSE);
            return "Regression in " + (worse == 1 ? "" : worse + " figures, most of all ")
                    + change.subject().label() + " " + change.subject().figure() + ": "
                    + value(change, change.current())
                    + " against " + value(change, change.old()) + ".";
        }
        if (comparison.verdict() == Verdict.REJECT) {
            return "No figure is worse than before, but a run that was rejected does not pass.";
        }
        if (comparison.verdict() == Verdict.INCONCLUSIVE) {
            return "Inconclusive: "
                    + (comparison.changes().isEmpty()
                            ? "the runs have no figure in common."
                            : "not everything could be judged.");
        }
        return "No regression: " + comparison.count(Change.Outcome.BETTER) + " better, "
                + comparison.count(Change.Outcome.SAME) + " the same, " + comparison.count(Change.Outcome.WITHIN_NOISE)
                + " within noise.";
    }

    private static String value(Change change, double value) {
        return new Quantity(value, change.subject().figure().metric().unit()).toString();
    }
}
