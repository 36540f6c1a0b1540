package dev.fabricbench.cli;

import dev.fabricbench.cli.run.Bundle;
import dev.fabricbench.cli.run.ExitCode;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Writes the bundled playbooks out, for a user to change. */
@Command(
        name = "init",
        footer = "%nExample: fabricbench init mine",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        description = "Write the bundled playbooks, roles and templates to a folder. No file is overwritten.")
final class InitCommand implements Callable<Integer> {
    @SuppressWarnings("NullAway.Init")
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "The folder that gets playbooks/ and templates/.")
    private Path folder = Path.of("");

    @Override
    public Integer call() {
        Bundle.writeTo(folder);
        spec.commandLine()
                .getOut()
                .println("All " + Bundle.files().size() + " bundled files are in " + folder + ". Playbooks: "
                        + String.join(", ", Bundle.playbooks()) + ".");
        return ExitCode.DONE.number();
    }
}
