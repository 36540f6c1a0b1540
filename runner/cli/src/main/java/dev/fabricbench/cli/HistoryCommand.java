package dev.fabricbench.cli;

import dev.fabricbench.bench.report.html.HistoryPage;
import dev.fabricbench.bench.report.terminal.HistorySummary;
import dev.fabricbench.bench.results.history.History;
import dev.fabricbench.bench.results.history.HistoryFile;
import dev.fabricbench.bench.results.history.RunSnapshot;
import dev.fabricbench.bench.results.store.AtomicFile;
import dev.fabricbench.bench.results.store.RunFile;
import dev.fabricbench.cli.run.ExitCode;
import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.remote.problem.ProblemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Shows each figure over many runs. */
@Command(
        name = "history",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        description = "Show each figure over time. One that has drifted or stepped for the worse exits 10.",
        footer = "%nExample: fabricbench history results")
final class HistoryCommand implements Callable<Integer> {
    @SuppressWarnings("NullAway.Init")
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "RUN_DIR",
            description = "A run, a folder of runs, or the baseline of a pipeline.")
    private List<Path> folders = new ArrayList<>();

    @Option(names = "--html", paramLabel = "FILE", description = "Where to write the page. Default: ${DEFAULT-VALUE}.")
    private Path page = Path.of(HistoryPage.NAME);

    @Mixin
    private ToleranceOption tolerance = new ToleranceOption();

    @Override
    public Integer call() {
        double fraction = tolerance.fraction();
        Path parent = page.toAbsolutePath().getParent();
        if (parent == null || !Files.isDirectory(parent) || Files.isDirectory(page)) {
            throw ProblemException.cannotStart("--html " + page + " must be a file in a folder that exists.");
        }
        List<RunSnapshot> runs =
                folders.stream().flatMap(folder -> runsIn(folder).stream()).toList();
        if (runs.isEmpty()) {
            throw ProblemException.cannotStart(
                    "there is no run to show. Name the folders of runs, or the folder that holds them, such as results.");
        }
        History history = History.of(runs, fraction);
        AtomicFile.replace(page, HistoryPage.of(history));
        HistorySummary.lines(history, page).forEach(spec.commandLine().getOut()::println);
        return ExitCode.of(history.verdict()).number();
    }

    /** One run at a time is in memory, since each may be of a large sweep. */
    private List<RunSnapshot> runsIn(Path folder) {
        if (isRun(folder) || !Files.exists(folder)) {
            return List.of(RunSnapshot.of(RunFile.read(folder)));
        }
        List<RunSnapshot> runs = new ArrayList<>();
        // A shell's results/* also names files, and the folders of runs that measured nothing.
        if (Files.isDirectory(folder)) {
            runs.addAll(HistoryFile.in(folder).read());
            TextFiles.list(folder).stream()
                    .filter(HistoryCommand::isRun)
                    .forEach(run -> runs.add(RunSnapshot.of(RunFile.read(run))));
        }
        if (runs.isEmpty()) {
            spec.commandLine().getErr().println("warning: " + folder + " holds no run, and is left out.");
        }
        return runs;
    }

    private static boolean isRun(Path folder) {
        return Files.exists(folder.resolve(RunFile.NAME));
    }
}
