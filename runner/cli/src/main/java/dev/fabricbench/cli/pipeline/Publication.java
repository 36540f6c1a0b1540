package dev.fabricbench.cli.pipeline;

import dev.fabricbench.bench.report.html.HistoryPage;
import dev.fabricbench.bench.report.terminal.ChangeSummary;
import dev.fabricbench.bench.report.terminal.HistorySummary;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.compare.RunComparison;
import dev.fabricbench.bench.results.history.History;
import dev.fabricbench.bench.results.history.RunSnapshot;
import dev.fabricbench.bench.results.store.AtomicFile;
import dev.fabricbench.bench.results.store.RunFile;
import dev.fabricbench.cli.run.ExitCode;
import dev.fabricbench.cli.run.Lifecycle;
import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.remote.terminal.Colour;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Puts a run in the job's summary, and holds it against the baseline.
 *
 * @param tolerance the fraction by which a figure may change without counting
 */
public record Publication(Path results, Optional<Path> baseline, double tolerance, JobSummary summary) {
    /** With fewer, {@code compare} cannot judge a run on new nodes. */
    private static final int ENOUGH_TO_JUDGE = 3;

    public void run(Lifecycle life) {
        Path page = results.resolve("summary.md");
        summary.add(Files.exists(page) ? TextFiles.read(page) : "The run left no report. See the job's log.");
        Run run = RunFile.read(results);
        baseline.map(KeptRuns::new).ifPresent(kept -> {
            compare(run, kept, life);
            showHistory(kept.remember(run), life);
        });
    }

    /** The comparison with the baseline decides the exit code, which a slow decline reaches too. */
    private void showHistory(List<RunSnapshot> runs, Lifecycle life) {
        History history = History.of(runs, tolerance);
        Path page = results.resolve(HistoryPage.NAME);
        AtomicFile.replace(page, HistoryPage.of(history));
        List<String> lines = HistorySummary.lines(history, page);
        life.screen().line(Colour.PLAIN, "");
        lines.forEach(line -> life.screen().line(Colour.PLAIN, line));
        summary.section("History", lines);
    }

    private void compare(Run run, KeptRuns kept, Lifecycle life) {
        List<Run> all = kept.read();
        List<Run> others = all.stream()
                .filter(old -> !old.id().equals(run.id()) || !old.measurements().equals(run.measurements()))
                .toList();
        List<String> lines = new ArrayList<>();
        Verdict verdict = Verdict.UNJUDGED;
        if (!others.isEmpty()) {
            RunComparison comparison = RunComparison.of(others, run, tolerance);
            lines.addAll(ChangeSummary.lines(comparison));
            boolean tooEarly = comparison.verdict() == Verdict.INCONCLUSIVE && others.size() < ENOUGH_TO_JUDGE;
            verdict = tooEarly ? Verdict.UNJUDGED : comparison.verdict();
        }
        if (all.size() < KeptRuns.FULL && others.size() == all.size()) {
            boolean sound = run.complete() && passes(run.verdict()) && passes(verdict);
            if (sound) {
                kept.add(run);
            }
            lines.add("This run " + (sound ? "joins" : "did not pass, so it stays out of") + " the baseline, which has "
                    + (all.size() + (sound ? 1 : 0)) + " of its " + KeptRuns.FULL + " runs.");
        }
        lines.forEach(line -> life.screen().line(Colour.PLAIN, line));
        summary.section("Against the baseline", lines);
        life.note(ExitCode.of(verdict));
    }

    private static boolean passes(Verdict verdict) {
        return ExitCode.of(verdict) == ExitCode.DONE;
    }
}
