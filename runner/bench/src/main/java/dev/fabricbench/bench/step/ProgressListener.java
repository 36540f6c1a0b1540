package dev.fabricbench.bench.step;

import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.remote.connection.OutputListener;

/** Whoever watches a step. */
public interface ProgressListener {
    void say(String message);

    /** Tells how far the step has come, in a line that the next one outdates. */
    default void progress(String message) {
        say(message);
    }

    /** Hears of each round before it is launched. */
    default void starting(Round round) {}

    /** A listener for the output of one launch. */
    OutputListener liveOutput();
}
