package dev.fabricbench.remote.connection;

import java.util.function.Consumer;

/** Sees a command's output as it arrives. Each stream calls from a thread of its own. */
public interface OutputListener {
    OutputListener NONE = (origin, bytes) -> {};

    enum Origin {
        STDOUT,
        STDERR
    }

    /** Receives the next bytes, which need not end with a line or even a character. */
    void output(Origin origin, byte[] bytes);

    /** Called when a stream has no more to give. */
    default void end(Origin origin) {}

    /** Returns a listener for one command, which hands on whole lines of both streams without their ends. */
    static OutputListener lines(Consumer<String> consumer) {
        return new LineListener(consumer);
    }
}
