package dev.fabricbench.bench.step;

import dev.fabricbench.remote.connection.OutputListener;

/** Whoever watches a step. */
public interface ProgressListener {
    void say(String message);

    /** A listener for the output of one launch. */
    OutputListener liveOutput();
}
