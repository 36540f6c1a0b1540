package dev.fabricbench.cli;

import dev.fabricbench.bench.report.Reports;
import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.report.terminal.TerminalReport;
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
        description = "Write a run's reports again, and print its summary.",
        footer = "%nExample: fabricbench report results/20260304T101500Z-acceptance")
final class ReportCommand implements Callable<Integer> {
    @SuppressWarnings("NullAway.Init")
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "RUN_DIR", description = "The folder that holds run.json.")
    private Path folder = Path.of("");

    @Override
    public Integer call() {
        RunContent content = RunContent.of(RunFile.read(folder), folder);
        Reports.write(content);
        TerminalReport.summary(content, false).forEach(spec.commandLine().getOut()::println);
        return ExitCode.DONE.number();
    }
}
