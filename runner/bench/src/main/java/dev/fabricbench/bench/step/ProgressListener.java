package dev.fabricbench.bench.step;

import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.remote.connection.OutputListener;

/** Whoever watches a step. */
public interface ProgressListener {
    void say(String message);

    /** Hears of each round before it is launched. */
    default void starting(Round round) {}

    /** A listener for the output of one launch. */
    OutputListener liveOutput();
}
