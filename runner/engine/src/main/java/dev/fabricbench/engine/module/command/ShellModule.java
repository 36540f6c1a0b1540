package dev.fabricbench.engine.module.command;

import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Expansion;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

final class ShellModule extends ProgramModule {
    private static final Option<String> CMD =
            Option.text("cmd", "The shell's commands.").required();
    private static final Option<String> EXECUTABLE = Option.text("executable", "The shell, instead of `/bin/sh`.");
    private static final Pattern POSIX_SHELL = Pattern.compile("(.*/)?(ba|da|k|z)?sh");
    private static final String FROM_ENVIRONMENT = "eval \"unset FABRICBENCH_SHELL; $FABRICBENCH_SHELL\"";
    private static final ModuleSpec SPEC = ModuleSpec.builtin("shell", "Runs commands in a shell.")
            .freeForm(CMD)
            .options(EXECUTABLE)
            .and(ProgramModule::declare)
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    Program program(ModuleArguments arguments, TaskContext context, Expansion expansion) {
        String shell = arguments
                .findFilled(EXECUTABLE)
                .or(() -> context.variable("ansible_shell_executable").map(Object::toString))
                .orElse("/bin/sh");
        String text = arguments.get(CMD);
        // Every user of a node can read a process's arguments, and only its owner its environment.
        return context.console().hidden() && POSIX_SHELL.matcher(shell).matches()
                ? new Program(List.of(shell, "-c", FROM_ENVIRONMENT), Map.of("FABRICBENCH_SHELL", text), text)
                : new Program(List.of(shell, "-c", text), text);
    }
}
