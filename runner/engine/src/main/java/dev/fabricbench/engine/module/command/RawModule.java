package dev.fabricbench.engine.module.command;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.WindowsText;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import java.util.List;

final class RawModule implements HostModule {
    private static final Option<String> CMD = Option.text("cmd", "The command.").required();
    private static final Option<String> EXECUTABLE =
            Option.text("executable", "The shell, instead of the user's login shell.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "raw", "Runs a command in the login shell and returns its output untouched.")
            .freeForm(CMD)
            .options(EXECUTABLE)
            .returns("rc", "stdout", "stdout_lines", "stderr", "stderr_lines")
            .differs("There is no terminal, so lines end in LF and stderr stays apart from stdout.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        if (context.checkMode()) {
            return ModuleResult.ok().as(ModuleResult.Status.SKIPPED);
        }
        boolean logsIn = !context.isLocal() && context.become().isEmpty();
        String shell = arguments.find(EXECUTABLE).orElse(logsIn ? "" : "/bin/sh");
        Command command = Command.shell("exec \"${1:-${SHELL:-/bin/sh}}\" -c \"$2\"", shell, arguments.get(CMD));
        CommandResult ended =
                TaskHost.of(context).run(command.withListener(context.console().liveOutput()));
        return WindowsText.warningAbout(List.of(arguments.get(CMD)), CommandOutcome.of(ended, false));
    }
}
