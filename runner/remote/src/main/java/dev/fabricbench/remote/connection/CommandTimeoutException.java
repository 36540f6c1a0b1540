package dev.fabricbench.remote.connection;

import java.time.Duration;

/** A command ran past its timeout, and has been stopped. */
public final class CommandTimeoutException extends RuntimeException {
    private final Duration timeout;
    private final transient CommandResult partial;

    public CommandTimeoutException(String host, Duration timeout, CommandResult partial) {
        super(host + ": the command was stopped after its timeout of " + Math.round(timeout.toMillis() / 1000.0)
                + " s");
        this.timeout = timeout;
        this.partial = partial;
    }

    public Duration timeout() {
        return timeout;
    }

    /** Returns what the command had printed. The exit code is -1 if the host never reported one. */
    public CommandResult partial() {
        return partial;
    }
}
