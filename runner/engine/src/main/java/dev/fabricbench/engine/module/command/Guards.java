package dev.fabricbench.engine.module.command;

import dev.fabricbench.engine.module.node.Expansion;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpecBuilder;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.Script;

/** Where a command runs, and the files that say whether it needs to. Each may be an empty text. */
record Guards(String folder, String creates, String removes) {
    private static final Option<String> CHDIR = Option.text("chdir", "The folder to run in.");
    private static final Option<String> CREATES = Option.text("creates", "Do not run if a file matches this pattern.");
    private static final Option<String> REMOVES = Option.text("removes", "Run only if a file matches this pattern.");
    private static final Script GUARD = TaskHost.script(Guards.class, "guard.sh");

    enum Obstacle {
        NONE,
        NO_FOLDER,
        CREATED,
        REMOVED,
        NO_PROGRAM,
        NOT_EXECUTABLE
    }

    static void declare(ModuleSpecBuilder spec) {
        spec.options(CHDIR, CREATES, REMOVES);
    }

    static Guards from(ModuleArguments arguments, Expansion expansion) {
        return new Guards(
                arguments.find(CHDIR).map(expansion).orElse(""),
                arguments.find(CREATES).map(expansion).orElse(""),
                arguments.find(REMOVES).map(expansion).orElse(""));
    }

    /** Whether files tell if the command would run, so that check mode can answer. */
    boolean arePredictive() {
        return !creates.isEmpty() || !removes.isEmpty();
    }

    Obstacle check(TaskHost node) {
        return folder.isEmpty() && !arePredictive()
                ? Obstacle.NONE
                : ask(node, GUARD.call(folder, creates, removes, ""));
    }

    /** Tells a program that could not be started from one that ran and exited with 126 or 127. */
    Obstacle checkProgram(TaskHost node, String program) {
        return ask(node, GUARD.call(folder, "", "", program));
    }

    String missingFolder() {
        return "Unable to change directory before execution: cannot enter " + folder + ".";
    }

    /** Completes "since ...". */
    String reason(Obstacle obstacle, String quote) {
        return obstacle == Obstacle.CREATED
                ? quote + creates + quote + " exists"
                : quote + removes + quote + " does not exist";
    }

    private static Obstacle ask(TaskHost node, Command command) {
        String word = node.output(command, "prepare the command").strip();
        return word.isEmpty() ? Obstacle.NONE : Obstacle.valueOf(word);
    }
}
