package dev.fabricbench.bench.results.history;

import dev.fabricbench.bench.results.Labelled;
import dev.fabricbench.bench.results.MeasuredFigure;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.statistics.LevelChange;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * One figure over the runs that have it, oldest first.
 *
 * @param change the one that has left the figure worse, or else the last that has left it better
 */
public record FigureHistory(
        String cluster, MeasuredFigure subject, List<Entry> entries, Course course, Optional<LevelChange> change) {
    /** The fits take time with the cube of the runs, and a season is long enough to see a drift. */
    public static final int MOST_JUDGED = 90;

    /** The figure in one run. */
    public record Entry(RunSnapshot run, RunSnapshot.Point point) {}

    /** What the figure has done. */
    public enum Course implements Labelled {
        STEADY,
        DRIFTED,
        STEPPED,
        IMPROVED,
        TOO_FEW_RUNS;

        public boolean isWorse() {
            return this == DRIFTED || this == STEPPED;
        }
    }

    /** A change counts if noise does not explain it, it is larger than the tolerance, and the last runs still show it. */
    static FigureHistory of(
            String cluster, MeasuredFigure subject, List<Entry> entries, double risk, double tolerance) {
        if (entries.size() < LevelChange.FEWEST) {
            return new FigureHistory(cluster, subject, entries, Course.TOO_FEW_RUNS, Optional.empty());
        }
        Metric metric = subject.figure().metric();
        int first = Math.max(0, entries.size() - MOST_JUDGED);
        double[] logs = entries.stream()
                .skip(first)
                .mapToDouble(entry -> Math.log(entry.point().value()))
                .toArray();
        double recent = Math.exp(Medians.of(
                Arrays.stream(logs, logs.length - 3, logs.length).boxed().toList()));
        List<LevelChange> lasting = LevelChange.in(logs, risk).stream()
                .map(found -> new LevelChange(
                        first + found.from(), first + found.to(), Math.exp(found.before()), Math.exp(found.after())))
                .filter(found -> Math.abs(found.after() / found.before() - 1) > tolerance)
                .filter(found -> Math.log(recent / found.before()) / Math.log(found.after() / found.before()) > 0.5)
                .toList();
        Optional<LevelChange> worse = lasting.stream()
                .filter(found -> metric.speedup(found.after(), found.before()) < 1)
                .findFirst();
        if (worse.isPresent()) {
            return new FigureHistory(
                    cluster, subject, entries, worse.get().isStep() ? Course.STEPPED : Course.DRIFTED, worse);
        }
        Optional<LevelChange> better = lasting.stream().reduce((earlier, later) -> later);
        return new FigureHistory(
                cluster, subject, entries, better.isPresent() ? Course.IMPROVED : Course.STEADY, better);
    }

    public List<Double> values() {
        return entries.stream().map(entry -> entry.point().value()).toList();
    }

    public Entry latest() {
        return entries.get(entries.size() - 1);
    }

    /** The first run that shows the change. */
    public Optional<RunSnapshot> since() {
        return change.map(found -> entries.get(found.from() + 1).run());
    }

    /** Whether the last run alone is far worse than those before it, which may be the start of a step. */
    public boolean endsOnAnOutlier(double tolerance) {
        List<Double> values = values();
        if (values.size() < LevelChange.FEWEST || course.isWorse()) {
            return false;
        }
        List<Double> before = values.subList(Math.max(0, values.size() - 1 - LevelChange.FEWEST), values.size() - 1);
        double usual = Medians.of(before);
        double last = latest().point().value();
        return subject.figure().metric().speedup(last, usual) < 1
                && Math.abs(last - usual) > Math.max(2 * tolerance * usual, 4 * Medians.spread(before));
    }

    public String format(double value) {
        return new Quantity(value, subject.figure().metric().unit()).toString();
    }
}
