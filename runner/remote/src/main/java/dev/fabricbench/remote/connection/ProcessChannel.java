package dev.fabricbench.remote.connection;

import dev.fabricbench.remote.cancel.Cancellation;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;

/** A channel to a local process: a shell, or a program such as ssh that leads to one. */
public final class ProcessChannel implements Channel {
    private static final Duration EXIT_WAIT = Duration.ofSeconds(1);

    private final Process process;

    public ProcessChannel(Process process) {
        this.process = process;
    }

    @Override
    public OutputStream stdin() {
        return process.getOutputStream();
    }

    @Override
    public InputStream stdout() {
        return process.getInputStream();
    }

    @Override
    public InputStream stderr() {
        return process.getErrorStream();
    }

    @Override
    public void close() {
        // Closing waits for any writer, and a writer may be stuck on a process that no longer reads.
        Background.attempt(stdin()::close);
        if (!Background.finishes(process.onExit(), EXIT_WAIT, new Cancellation())) {
            process.toHandle().destroy();
        }
    }
}
