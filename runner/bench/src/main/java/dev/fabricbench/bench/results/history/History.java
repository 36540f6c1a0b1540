package dev.fabricbench.bench.results.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.MeasuredFigure;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.compare.SetupDifference;
import dev.fabricbench.bench.results.statistics.LevelChange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Every headline figure over some runs.
 *
 * @param runs oldest first
 * @param tolerance the fraction by which a figure may change without counting
 */
public record History(List<RunSnapshot> runs, List<FigureHistory> figures, double tolerance) {
    /** The chance of any false alarm, however many figures there are. It leaves room under 5% for the odd bad night. */
    private static final double RISK = 0.03;

    /** What was different about the nodes from one run on. */
    public record SetupChange(RunSnapshot run, List<SetupDifference> differences) {
        @Override
        public String toString() {
            return differences.stream()
                    .map(one -> one.what() + " " + one.old() + " to " + one.current())
                    .collect(joining(", "));
        }
    }

    /** Runs that do not say when they started keep the order that they were given in. */
    public static History of(List<RunSnapshot> given, double tolerance) {
        List<RunSnapshot> runs = given.stream().allMatch(run -> run.started() != null)
                ? given.stream()
                        .distinct()
                        .sorted(Comparator.comparing(run -> requireNonNull(run.started())))
                        .toList()
                : List.copyOf(given);
        Map<Map.Entry<String, MeasuredFigure>, List<FigureHistory.Entry>> series = new LinkedHashMap<>();
        runs.forEach(run -> run.figures()
                .forEach(point -> series.computeIfAbsent(
                                Map.entry(run.cluster(), point.subject()), first -> new ArrayList<>())
                        .add(new FigureHistory.Entry(run, point))));
        double risk = RISK
                / Math.max(
                        1,
                        series.values().stream()
                                .filter(entries -> entries.size() >= LevelChange.FEWEST)
                                .count());
        return new History(
                runs,
                series.entrySet().stream()
                        .map(one -> FigureHistory.of(
                                one.getKey().getKey(), one.getKey().getValue(), one.getValue(), risk, tolerance))
                        .toList(),
                tolerance);
    }

    /** Reject stands for a figure that has drifted or stepped for the worse, and inconclusive for one that is lost. */
    public Verdict verdict() {
        if (figures.stream().anyMatch(figure -> figure.course().isWorse())) {
            return Verdict.REJECT;
        }
        if (figures.stream().anyMatch(this::isLost)) {
            return Verdict.INCONCLUSIVE;
        }
        return figures.stream().allMatch(figure -> figure.course() == FigureHistory.Course.TOO_FEW_RUNS)
                ? Verdict.UNJUDGED
                : Verdict.ACCEPT;
    }

    /** A component that a run did not look up has not changed. */
    public List<SetupChange> setupChanges() {
        Map<List<String>, String> known = new HashMap<>();
        List<SetupChange> changes = new ArrayList<>();
        for (RunSnapshot run : runs) {
            List<SetupDifference> differences = new ArrayList<>();
            run.setup().forEach((what, now) -> {
                String before = known.put(List.of(run.cluster(), what), now);
                if (before != null && !before.equals(now)) {
                    differences.add(
                            what.startsWith(RunSnapshot.ARGUMENTS_OF)
                                    ? ofArguments(what, before, now)
                                    : new SetupDifference(what, before, now));
                }
            });
            if (!differences.isEmpty()) {
                changes.add(new SetupChange(run, List.copyOf(differences)));
            }
        }
        return changes;
    }

    /** Whether a figure that has been judged is missing from the latest runs. */
    public boolean isMissing(FigureHistory figure) {
        return !runsWithout(figure).isEmpty();
    }

    /** Whether its step has nothing left on its path, as after a fall-back. New arguments only bring other figures. */
    private boolean isLost(FigureHistory figure) {
        List<RunSnapshot> without = runsWithout(figure);
        MeasuredFigure subject = figure.subject();
        return !without.isEmpty()
                && without.get(without.size() - 1).figures().stream()
                        .map(RunSnapshot.Point::subject)
                        .noneMatch(other -> other.step().equals(subject.step())
                                && other.key().path().equals(subject.key().path()));
    }

    /** The runs since the last of a figure that has been judged. Those of other playbooks do not count. */
    private List<RunSnapshot> runsWithout(FigureHistory figure) {
        if (figure.course() == FigureHistory.Course.TOO_FEW_RUNS) {
            return List.of();
        }
        return runs.subList(runs.lastIndexOf(figure.latest().run()) + 1, runs.size()).stream()
                .filter(run -> run.cluster().equals(figure.cluster()))
                .filter(run -> run.figures().isEmpty()
                        ? run.verdict() != Verdict.UNJUDGED
                        : run.figures().stream()
                                .anyMatch(point -> point.subject()
                                        .step()
                                        .equals(figure.subject().step())))
                .toList();
    }

    /** When a run started, or else its number. */
    public String when(RunSnapshot run) {
        Instant started = run.started();
        return started == null ? "run " + (runs.indexOf(run) + 1) : Words.time(started);
    }

    /** The words that differ, after the one before them, which is their option as a rule. */
    private static SetupDifference ofArguments(String what, String before, String now) {
        List<String> old = List.of(before.split(" ", -1));
        List<String> current = List.of(now.split(" ", -1));
        int most = Math.min(old.size(), current.size());
        int same = 0;
        while (same < most && old.get(same).equals(current.get(same))) {
            same++;
        }
        int tail = 0;
        while (same + tail < most && old.get(old.size() - 1 - tail).equals(current.get(current.size() - 1 - tail))) {
            tail++;
        }
        int from = Math.max(0, same - 1);
        return new SetupDifference(
                what,
                "'" + String.join(" ", old.subList(from, old.size() - tail)) + "'",
                "'" + String.join(" ", current.subList(from, current.size() - tail)) + "'");
    }
}
