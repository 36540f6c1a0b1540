package dev.fabricbench.engine.module;

import dev.fabricbench.remote.connection.OutputListener;
import java.util.Optional;

/** The terminal, as a running task may use it. Under {@code no_log} it shows nothing. */
public interface TaskConsole {
    /** Whether {@code no_log} applies. */
    boolean hidden();

    /** Tells the user what the task is doing or waiting for. */
    void say(String message);

    /** Tells how far the task has come, in a line that the next one outdates. */
    default void progress(String message) {
        say(message);
    }

    /** Whether the run shows only its phases, so that what its summary will say need not be said now. */
    default boolean isBrief() {
        return false;
    }

    /** A listener for one command of the user's, which shows its output under {@code -v}. */
    OutputListener liveOutput();

    /** Asks for a line of input. There is no answer when the input is not a terminal. */
    Optional<String> ask(String prompt, boolean echo);
}
