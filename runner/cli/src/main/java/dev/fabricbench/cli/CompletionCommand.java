package dev.fabricbench.cli;

import dev.fabricbench.cli.run.Bundle;
import dev.fabricbench.cli.run.ExitCode;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prints a script that completes commands, options and the bundled playbooks. */
@Command(
        name = "completion",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        description = "Print the script that lets bash or zsh complete commands, options and playbooks.",
        footer = "%nExample: source <(fabricbench completion bash)")
final class CompletionCommand implements Callable<Integer> {
    /** One script serves both, since it turns on zsh's emulation of bash's completion by itself. */
    enum Shell {
        BASH,
        ZSH
    }

    @SuppressWarnings("NullAway.Init")
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "SHELL", arity = "0..1", description = "bash or zsh.")
    private Shell shell = Shell.BASH;

    @Override
    public Integer call() {
        CommandLine root = spec.root().commandLine();
        // To the shell, a bundled playbook is one more command, with the options of a run.
        for (String playbook : Bundle.playbooks()) {
            CommandSpec run = CommandSpec.create();
            spec.root()
                    .options()
                    .forEach(option -> run.addOption(option.toBuilder().build()));
            root.addSubcommand(playbook, run);
        }
        spec.commandLine()
                .getOut()
                .println((shell == Shell.ZSH ? "autoload -U +X compinit && compinit\n" : "")
                        + AutoComplete.bash(root.getCommandName(), root));
        return ExitCode.DONE.number();
    }
}
