package dev.fabricbench.remote.cancel;

/** Unwinds work whose run was cancelled. */
public final class CancelledException extends RuntimeException {
    public CancelledException() {
        super("interrupted");
    }
}
