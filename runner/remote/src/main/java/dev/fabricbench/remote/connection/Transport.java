package dev.fabricbench.remote.connection;

import dev.fabricbench.remote.cancel.Cancellation;

/** Starts POSIX shells on one host and carries their bytes: all that a new way to reach hosts must do. */
public interface Transport extends AutoCloseable {
    /**
     * Starts a {@code /bin/sh} that reads commands from the channel, connecting first if need be.
     *
     * @throws UnreachableException if that fails
     */
    Channel open(Cancellation cancellation);

    /** Explains a channel that ended before its shell answered, given what it wrote to stderr. */
    UnreachableException explain(String stderr);

    /** Disconnects, without blocking on the host. */
    @Override
    default void close() {}
}
