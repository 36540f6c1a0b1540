package dev.fabricbench.remote.connection;

/** A command printed more than may be loaded into memory. */
public final class OutputTooLargeException extends RuntimeException {
    OutputTooLargeException(long size) {
        super("the command printed " + (size >> 20) + " MiB, and a task keeps at most "
                + (CapturedStream.LOADING_LIMIT >> 20)
                + " MiB. Redirect the output to a file on the host, then fetch that file.");
    }
}
