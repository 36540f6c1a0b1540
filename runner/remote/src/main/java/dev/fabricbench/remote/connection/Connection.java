package dev.fabricbench.remote.connection;

import dev.fabricbench.remote.cancel.Cancellation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Runs commands on one host. It connects when first used, and any thread may use it.
 *
 * <p>Every call may throw {@link UnreachableException}, {@link CommandTimeoutException} or {@link
 * CancelledException}; the last two come after the command has been stopped on the host. A command
 * that may have started is never sent again. To clean up after a cancellation, pass a new token.
 */
public interface Connection extends AutoCloseable {
    /** Returns the host's name in the inventory. */
    String host();

    /** Connects now rather than at the first command. */
    void connect(Cancellation cancellation);

    /** Runs a command to its end, in a subshell of the host's long-lived shell. */
    CommandResult run(Command command, Cancellation cancellation);

    /** Starts a command on a channel of its own. Its input comes from {@link RemoteProcess#stdin}. */
    RemoteProcess start(Command command, Cancellation cancellation);

    /** Streams a file to the host, where it appears whole, with mode 600, or not at all. */
    default void upload(Path source, String target, Optional<Become> become, Cancellation cancellation)
            throws IOException {
        Transfers.upload(this, source, target, become, cancellation);
    }

    /** Streams a file from the host. It appears whole or not at all. */
    default void download(String source, Path target, Optional<Become> become, Cancellation cancellation)
            throws IOException {
        Transfers.download(this, source, target, become, cancellation);
    }

    /** Drops the connection. The next call logs in afresh, with new groups and limits. */
    void reset();

    @Override
    void close();
}
