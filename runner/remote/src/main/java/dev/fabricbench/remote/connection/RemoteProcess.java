package dev.fabricbench.remote.connection;

import dev.fabricbench.remote.cancel.Cancellation;
import java.io.OutputStream;
import java.time.Duration;

/** A command that runs on a channel of its own. Closing it stops the command if it still runs. */
public interface RemoteProcess extends AutoCloseable {
    /** Returns the command's standard input. Flush what you write; the command sees its end if the runner dies. */
    OutputStream stdin();

    /** Waits up to the limit, and says whether the command has ended or been lost. It stops nothing. */
    boolean waitFor(Duration limit, Cancellation cancellation);

    /** Waits for the end, and fails as {@link Connection#run} does. The timeout counts from the start. */
    CommandResult await(Cancellation cancellation);

    /**
     * Sends TERM to the command and its descendants, and KILL five seconds later.
     *
     * @return the output so far, and the exit code or -1 if the host never reported one
     */
    CommandResult stop();

    @Override
    void close();
}
