package dev.fabricbench.cli;

import dev.fabricbench.bench.report.terminal.ChangeSummary;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.compare.RunComparison;
import dev.fabricbench.bench.results.store.RunFile;
import dev.fabricbench.cli.run.ExitCode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Holds a new run against old ones. */
@Command(
        name = "compare",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        description = "Say what got better or worse in the last run named. A regression exits 10.",
        footer = "%nExample: fabricbench compare results/monday results/tuesday")
final class CompareCommand implements Callable<Integer> {
    @SuppressWarnings("NullAway.Init")
    @Spec
    private CommandSpec spec;

    @Parameters(arity = "2..*", paramLabel = "RUN_DIR", description = "One or more old runs, then the new one.")
    private List<Path> folders = new ArrayList<>();

    @Mixin
    private ToleranceOption tolerance = new ToleranceOption();

    @Override
    public Integer call() {
        double fraction = tolerance.fraction();
        List<Run> runs = folders.stream().map(RunFile::read).toList();
        RunComparison comparison =
                RunComparison.of(runs.subList(0, runs.size() - 1), runs.get(runs.size() - 1), fraction);
        ChangeSummary.lines(comparison).forEach(spec.commandLine().getOut()::println);
        return ExitCode.of(comparison.verdict()).number();
    }
}
