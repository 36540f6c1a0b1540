package dev.fabricbench.engine.module.command;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Content;
import dev.fabricbench.engine.module.node.ControllerFiles;
import dev.fabricbench.engine.module.node.Expansion;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.WindowsText;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.Input;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.connection.ShellWords;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class ScriptModule implements HostModule {
    private static final Option<String> CMD = Option.text(
                    "cmd", "A script on the controller, looked for in `files/` first, and its arguments.")
            .required();
    private static final Option<String> EXECUTABLE = Option.text("executable", "The interpreter.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "script", "Sends a script to the host, runs it and removes it.")
            .freeForm(CMD)
            .options(EXECUTABLE)
            .and(Guards::declare)
            .options(ControllerFiles.DECRYPT)
            .differs("A `$VARIABLE` among the arguments also sees the task's `environment`.")
            .returns("rc", "stdout", "stdout_lines", "stderr", "stderr_lines")
            .differs("A script saved with CRLF or a byte-order mark is sent without them, with a warning.")
            .differs("There is no terminal, so lines end in LF and stderr stays apart from stdout.")
            .build();
    private static final Script RUN =
            new Script(TaskHost.script(ScriptModule.class, "script.sh").text(), Script.Kind.REUSED);
    private static final Pattern FIRST_WORD = Pattern.compile("(?:'[^']*+'|\"[^\"]*+\"|\\\\.|\\S)++");

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        Guards guards = Guards.from(arguments, new Expansion(node));
        Guards.Obstacle obstacle = guards.check(node);
        if (obstacle == Guards.Obstacle.NO_FOLDER) {
            return ModuleResult.failed(guards.missingFolder());
        }
        if (obstacle != Guards.Obstacle.NONE) {
            return ModuleResult.skipped(guards.reason(obstacle, ""));
        }
        String line = arguments.get(CMD).strip();
        Matcher name = FIRST_WORD.matcher(line);
        if (!name.lookingAt()) {
            return ModuleResult.failed("script: no script given.");
        }
        Path file = ControllerFiles.sendable(
                ControllerFiles.find(
                        context, "files", ShellWords.split(name.group()).get(0)),
                arguments);
        if (context.checkMode()) {
            return guards.arePredictive()
                    ? ModuleResult.changedIf(true)
                    : ModuleResult.skipped("Check mode is not supported for this task.");
        }
        String fileName = file.getFileName().toString();
        Content saved = Content.of(file);
        Optional<byte[]> repaired = WindowsText.repair(saved);
        Input input = repaired.map(Input::of).orElse(saved.input());
        Command command = RUN.call(
                fileName,
                String.valueOf(input.size()),
                guards.folder(),
                arguments.find(EXECUTABLE).orElse(""),
                line.substring(name.end()));
        ModuleResult result = CommandOutcome.of(
                node.run(command.withInput(input).withListener(context.console().liveOutput())), false);
        return repaired.isEmpty()
                ? WindowsText.warning(saved, fileName).map(result::withWarning).orElse(result)
                : result.withWarning(file + " was saved with CRLF or a byte-order mark. It was sent without them.");
    }
}
