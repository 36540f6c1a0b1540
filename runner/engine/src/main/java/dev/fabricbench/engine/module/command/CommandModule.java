package dev.fabricbench.engine.module.command;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Expansion;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.module.spec.OptionType;
import dev.fabricbench.remote.connection.ShellWords;
import java.util.List;

final class CommandModule extends ProgramModule {
    private static final Option<String> CMD = Option.text("cmd", "The command, split into words as a shell would.");
    private static final Option<List<String>> ARGV =
            Option.of("argv", OptionType.TEXTS, "The command as a list of words.");
    private static final Option<Boolean> EXPAND = Option.bool(
                    "expand_argument_vars", "Fill in `$VARIABLE` and `~` in each word.")
            .orElse(true);
    private static final Option<String> EXECUTABLE = Option.text("executable", "Ignored, as in Ansible. Use shell.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("command", "Runs a program without a shell.")
            .freeForm(CMD)
            .options(ARGV, EXPAND, EXECUTABLE)
            .exactlyOneOf(CMD, ARGV)
            .and(ProgramModule::declare)
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    Program program(ModuleArguments arguments, TaskContext context, Expansion expansion) {
        List<String> words = arguments.find(ARGV).orElseGet(() -> ShellWords.split(arguments.get(CMD)));
        if (words.isEmpty()) {
            throw failed("command: no command given.");
        }
        return new Program(arguments.get(EXPAND) ? words.stream().map(expansion).toList() : words, words);
    }
}
