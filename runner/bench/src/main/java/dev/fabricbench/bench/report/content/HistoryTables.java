package dev.fabricbench.bench.report.content;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.fabricbench.bench.results.Interval;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.history.FigureHistory;
import dev.fabricbench.bench.results.history.History;
import dev.fabricbench.bench.results.history.RunSnapshot;
import dev.fabricbench.bench.results.statistics.LevelChange;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A history in tables and sentences, for the terminal and the page alike. */
public record HistoryTables(History history) {
    private static final String BARS = "\u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588";
    private static final int MOST_BARS = 30;
    /** A bar's full height stands for at least this share of the figure, or noise would look like a change. */
    private static final double LEAST_RANGE = 0.2;

    /** A row for each figure. */
    public Table figures() {
        return new Table(
                        List.of(
                                Table.Column.text("Path"),
                                Table.Column.number("Runs"),
                                Table.Column.text("Over time"),
                                Table.Column.number("Before"),
                                Table.Column.number("Latest"),
                                Table.Column.number("Change"),
                                Table.Column.text("Course"),
                                Table.Column.text("Since")),
                        history.figures().stream()
                                .map(figure -> Table.Row.of(
                                        caption(figure),
                                        figure.subject().label(),
                                        Integer.toString(figure.entries().size()),
                                        bars(figure.values()),
                                        figure.format(figure.change()
                                                .map(LevelChange::before)
                                                .orElseGet(() -> Medians.of(figure.values()))),
                                        figure.format(figure.latest().point().value()),
                                        figure.change()
                                                .map(change -> Words.change(change.after() / change.before()))
                                                .orElse(""),
                                        figure.course().label().replace('_', ' '),
                                        figure.since().map(history::when).orElse("")))
                                .toList())
                .withoutEmptyColumns();
    }

    /** A row for each run, with its worst node and what had changed. */
    public Table runs() {
        Map<RunSnapshot, String> changes = history.setupChanges().stream()
                .collect(toMap(History.SetupChange::run, Object::toString, (first, again) -> first));
        return new Table(
                        Stream.of("Run", "Cluster", "Verdict", "Worst node of its sweep", "Changed")
                                .map(Table.Column::text)
                                .toList(),
                        history.runs().stream()
                                .map(run -> Table.Row.of(
                                        "",
                                        history.when(run),
                                        run.cluster(),
                                        run.verdict().label(),
                                        worstNode(run),
                                        changes.getOrDefault(run, "")))
                                .toList())
                .withoutEmptyColumns();
    }

    public static String caption(FigureHistory figure) {
        return (figure.cluster().isEmpty() ? "" : figure.cluster() + ", ")
                + figure.subject().step() + ": " + figure.subject().figure().caption();
    }

    /** What has become worse, the worst last; or else that nothing has. */
    public List<String> conclusion() {
        List<String> sentences = new ArrayList<>();
        List<String> missing = history.figures().stream()
                .filter(history::isMissing)
                .map(figure -> name(figure) + " (last seen "
                        + history.when(figure.latest().run()) + ")")
                .toList();
        if (!missing.isEmpty()) {
            sentences.add("The latest runs lack " + Words.names(missing, "; ")
                    + ". A figure is left out if it was not measured, was 0, or its path was not proven.");
        }
        history.figures().stream()
                .filter(figure -> figure.endsOnAnOutlier(history.tolerance()))
                .forEach(figure -> sentences.add("In the latest run, " + name(figure) + " was only "
                        + figure.format(figure.latest().point().value())
                        + ". One more such run would make that a step."));
        history.figures().stream()
                .filter(figure -> figure.course().isWorse())
                .sorted(Comparator.comparingDouble(figure ->
                        Math.abs(Math.log(figure.change().orElseThrow().after()
                                / figure.change().orElseThrow().before()))))
                .forEach(figure ->
                        sentences.add(worsening(figure, figure.change().orElseThrow())));
        if (history.figures().isEmpty()) {
            sentences.add("No run has a figure on a proven path.");
        } else if (history.verdict() == Verdict.UNJUDGED) {
            sentences.add("It takes " + LevelChange.FEWEST + " runs with the same figure to tell a change from noise.");
        } else if (history.verdict() == Verdict.ACCEPT) {
            sentences.add("No figure has become worse by more than " + Words.tolerance(history.tolerance()) + " in "
                    + Words.count(history.runs().size(), "run") + ".");
        }
        return sentences;
    }

    private String worsening(FigureHistory figure, LevelChange change) {
        RunSnapshot since = figure.since().orElseThrow();
        String how = change.isStep() ? "Step in " : "Drift in ";
        String when = change.isStep()
                ? " at once, since "
                : " over " + Words.count(change.to() - change.from() + 1, "run") + ", since ";
        String cause = history.setupChanges().stream()
                .filter(one -> one.run().equals(since))
                .map(one -> " That run brought " + one + ".")
                .collect(joining());
        return how + name(figure) + ": from " + figure.format(change.before()) + " to " + figure.format(change.after())
                + " (" + Words.change(change.after() / change.before()) + ")" + when + history.when(since) + "."
                + cause;
    }

    private static String name(FigureHistory figure) {
        return (figure.cluster() + " " + figure.subject().label() + " "
                        + figure.subject().figure())
                .strip();
    }

    /** Of the sweep's first figure, on the rail where a node fell furthest behind the others. */
    private static String worstNode(RunSnapshot run) {
        List<RunSnapshot.Point> swept = run.figures().stream()
                .filter(point -> point.worstValue() != null)
                .toList();
        return swept.stream()
                .filter(point ->
                        point.subject().figure().equals(swept.get(0).subject().figure()))
                .min(Comparator.comparingDouble(point ->
                        point.subject().figure().metric().speedup(requireNonNull(point.worstValue()), point.value())))
                .map(point ->
                        (point.worstNode() + " " + Words.names(point.subject().devices())).strip() + ", "
                                + new Quantity(
                                        requireNonNull(point.worstValue()),
                                        point.subject().figure().metric().unit()))
                .orElse("");
    }

    private static String bars(List<Double> all) {
        List<Double> values = all.subList(Math.max(0, all.size() - MOST_BARS), all.size());
        Interval span = Interval.spanning(values);
        double range = Math.max(span.high() - span.low(), LEAST_RANGE * span.high());
        return values.stream()
                .map(value -> String.valueOf(BARS.charAt(
                        (int) Math.round((BARS.length() - 1) * (1 - (span.high() - value) / range)))))
                .collect(joining());
    }
}
