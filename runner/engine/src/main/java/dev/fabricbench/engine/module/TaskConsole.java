package dev.fabricbench.engine.module;

import dev.fabricbench.remote.connection.OutputListener;
import java.util.Optional;

/** The terminal, as a running task may use it. Under {@code no_log} it shows nothing. */
public interface TaskConsole {
    /** Whether {@code no_log} applies. */
    boolean hidden();

    /** Tells the user what the task is doing or waiting for. */
    void say(String message);

    /** A listener for one command of the user's, which shows its output under {@code -v}. */
    OutputListener liveOutput();

    /** Asks for a line of input. There is no answer when the input is not a terminal. */
    Optional<String> ask(String prompt, boolean echo);
}
