package dev.fabricbench.engine.module.command;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.Expansion;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.WindowsText;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpecBuilder;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.Script;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What command and shell share: all but how the task's text becomes a program's words. */
abstract class ProgramModule implements HostModule {
    private static final Option<String> STDIN = Option.text("stdin", "The command's input.");
    private static final Option<Boolean> STDIN_ADD_NEWLINE =
            Option.bool("stdin_add_newline", "End the input with a line feed.").orElse(true);
    private static final Option<Boolean> STRIP_EMPTY_ENDS = Option.bool(
                    "strip_empty_ends", "Drop line ends from the end of the output.")
            .orElse(true);
    private static final Script IN_FOLDER = new Script("cd -P -- \"$1\" && shift && exec \"$@\"", Script.Kind.REUSED);
    private static final int ENOENT = 2;
    private static final int EACCES = 13;

    /**
     * What to start.
     *
     * @param shown the return value {@code cmd}: a text or a list of words
     */
    record Program(List<String> words, Map<String, String> environment, Object shown) {
        Program(List<String> words, Object shown) {
            this(words, Map.of(), shown);
        }
    }

    abstract Program program(ModuleArguments arguments, TaskContext context, Expansion expansion);

    static void declare(ModuleSpecBuilder spec) {
        spec.and(Guards::declare)
                .options(STDIN, STDIN_ADD_NEWLINE, STRIP_EMPTY_ENDS)
                .returns(
                        "rc", "stdout", "stdout_lines", "stderr", "stderr_lines", "cmd", "start", "end", "delta", "msg")
                .differs("After a signal `rc` is 128 plus its number, not minus its number.");
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        Expansion expansion = new Expansion(node);
        Program program = program(arguments, context, expansion);
        Guards guards = Guards.from(arguments, expansion);
        ModuleResult result = instead(guards, node).orElseGet(() -> execute(node, program, guards, arguments));
        return WindowsText.warningAbout(program.words(), result).with("cmd", program.shown());
    }

    @Override
    public ModuleResult runInBackground(ModuleArguments arguments, TaskContext context, Duration limit, Duration poll) {
        if (context.checkMode()) {
            return ModuleResult.failed("Check mode and async cannot be used on same task.");
        }
        TaskHost node = TaskHost.of(context);
        Expansion expansion = new Expansion(node);
        Program program = program(arguments, context, expansion);
        Guards guards = Guards.from(arguments, expansion);
        AsyncJob job = AsyncJob.create(node);
        Optional<ModuleResult> known = instead(guards, node);
        if (known.isPresent()) {
            job.record(known.get().with("cmd", program.shown()));
        } else {
            job.start(program, guards.folder(), input(arguments), arguments.get(STRIP_EMPTY_ENDS), limit);
        }
        return WindowsText.warningAbout(
                program.words(), poll.isZero() ? job.started().alsoChangedIf(true) : job.await(limit, poll));
    }

    /** The result, if the command is not to run. */
    private static Optional<ModuleResult> instead(Guards guards, TaskHost node) {
        Guards.Obstacle obstacle = guards.check(node);
        if (obstacle == Guards.Obstacle.NO_FOLDER) {
            return Optional.of(CommandOutcome.notRun(0, "", "").with("rc", null).failing(guards.missingFolder()));
        }
        if (obstacle != Guards.Obstacle.NONE) {
            return Optional.of(CommandOutcome.notRun(
                    0,
                    "skipped, since " + guards.reason(obstacle, ""),
                    (node.checkMode() ? "Would" : "Did") + " not run command since " + guards.reason(obstacle, "'")));
        }
        if (!node.checkMode()) {
            return Optional.empty();
        }
        ModuleResult wouldRun = CommandOutcome.notRun(0, "", "Command would have run if not in check mode");
        return Optional.of(
                guards.arePredictive() ? wouldRun.withChanged(true) : wouldRun.as(ModuleResult.Status.SKIPPED));
    }

    private static ModuleResult execute(TaskHost node, Program program, Guards guards, ModuleArguments arguments) {
        Command command = guards.folder().isEmpty()
                ? Command.program(program.words())
                : IN_FOLDER.call(
                        CommandWords.of(guards.folder()).add(program.words()).list());
        Instant start = Instant.now();
        CommandResult ended = node.run(command.withEnvironment(program.environment())
                .withInput(input(arguments))
                .withListener(node.context().console().liveOutput()));
        if (ended.exitCode() == 126 || ended.exitCode() == 127) {
            String name = program.words().get(0);
            Guards.Obstacle obstacle = guards.checkProgram(node, name);
            if (obstacle == Guards.Obstacle.NO_PROGRAM) {
                return CommandOutcome.notRun(ENOENT, "", "")
                        .failing("Error executing command: No such file or directory: '" + name + "'");
            }
            if (obstacle == Guards.Obstacle.NOT_EXECUTABLE) {
                return CommandOutcome.notRun(EACCES, "", "")
                        .failing("Error executing command: Permission denied: '" + name + "'");
            }
        }
        return CommandOutcome.timed(CommandOutcome.of(ended, arguments.get(STRIP_EMPTY_ENDS)), start, Instant.now());
    }

    private static String input(ModuleArguments arguments) {
        return arguments
                .findFilled(STDIN)
                .map(text -> arguments.get(STDIN_ADD_NEWLINE) ? text + "\n" : text)
                .orElse("");
    }
}
