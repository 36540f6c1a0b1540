package dev.fabricbench.engine.module.node;

import static dev.fabricbench.remote.problem.ProblemException.failed;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The host that a task works on, as the task's user and with its environment and time limit. */
public record TaskHost(TaskContext context) {
    private static final int ERROR_LENGTH = 2000;
    private static final Script STEPS = script(TaskHost.class, "steps.sh");
    private static final Script TOOL = Script.resource(TaskHost.class, "tool.sh");

    public static TaskHost of(TaskContext context) {
        return new TaskHost(context);
    }

    /** Loads a script that leaves no process behind and may call the functions of files.sh. */
    public static Script script(Class<?> owner, String name) {
        return Script.resource(owner, "/dev/fabricbench/engine/module/node/files.sh", name)
                .selfContained();
    }

    /** Runs a program of the system's, which may be in an sbin folder, with untranslated output. */
    public static Command tool(List<String> words) {
        return TOOL.call(words);
    }

    public static Command tool(String... words) {
        return TOOL.call(words);
    }

    public CommandResult run(Command command) {
        Command prepared = command.withBecome(context.become()).withEnvironment(context.environment());
        Optional<Duration> limit = context.timeout()
                .filter(left ->
                        command.timeout().map(own -> left.compareTo(own) < 0).orElse(true));
        return context.connection().run(limit.map(prepared::withTimeout).orElse(prepared), context.cancellation());
    }

    /**
     * Runs a command that must succeed.
     *
     * @param action completes "cannot ..." in the message of a failure
     */
    public CommandResult require(Command command, String action) {
        return succeeded(run(command), action);
    }

    /** What a command that must succeed prints. */
    public String output(Command command, String action) {
        return require(command, action).stdout().text();
    }

    /** Runs a command that changes the host and must succeed, unless in check mode. */
    public void change(Command command, String action) {
        if (!checkMode()) {
            require(command, action);
        }
    }

    /** The text of a file, if there is one. */
    public Optional<String> text(String path) {
        RemoteFile file = inspect(Inspection.of(path).following(true).withContent());
        return file.resolves() ? Optional.of(new String(file.content(), UTF_8)) : Optional.empty();
    }

    /** Runs file utilities in order and in one round trip, up to the first that fails. */
    public String steps(List<List<String>> steps, String action) {
        return output(STEPS.call(steps.stream().map(ShellWords::join).toList()), action);
    }

    /** Fills in {@code ~} and {@code $VARIABLE}, as Ansible does in every path. */
    public String expand(String path) {
        return new Expansion(this).apply(path);
    }

    public RemoteFile inspect(Inspection inspection) {
        return inspection.runOn(this);
    }

    public boolean checkMode() {
        return context.checkMode();
    }

    static CommandResult succeeded(CommandResult result, String action) {
        if (result.succeeded()) {
            return result;
        }
        throw failure(result, action);
    }

    static ProblemException failure(CommandResult result, String action) {
        return failed("cannot " + action + ": " + complaint(result));
    }

    /** The end of what a failed command said. */
    public static String complaint(CommandResult result) {
        String said = (result.stderr().size() > 0 ? result.stderr() : result.stdout())
                .tail(ERROR_LENGTH)
                .strip();
        return said.isEmpty() ? "exit code " + result.exitCode() : said;
    }
}
