package dev.fabricbench.remote.connection;

import java.io.InputStream;
import java.io.OutputStream;

/** The three standard streams of a shell on a host. */
public interface Channel extends AutoCloseable {
    OutputStream stdin();

    InputStream stdout();

    InputStream stderr();

    /** Ends the shell's input and lets go of it, without blocking on the host for long. */
    @Override
    void close();
}
