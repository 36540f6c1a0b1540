package dev.fabricbench.cli;

import dev.fabricbench.bench.report.Reports;
import dev.fabricbench.bench.report.terminal.TerminalReport;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.store.RunFile;
import dev.fabricbench.cli.run.ExitCode;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Writes a stored run's reports again. */
@Command(
        name = "report",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        description = "Write a run's reports again from its run.json, and print its summary.")
final class ReportCommand implements Callable<Integer> {
    @SuppressWarnings("NullAway.Init")
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "RUN_DIR", description = "The folder that holds run.json.")
    private Path folder = Path.of("");

    @Override
    public Integer call() {
        Run run = RunFile.read(folder);
        Reports.write(folder, run);
        TerminalReport.summary(run, folder, false).forEach(spec.commandLine().getOut()::println);
        return ExitCode.DONE.number();
    }
}
