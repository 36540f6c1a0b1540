package dev.fabricbench.remote.connection;

/** What a command left. One that a signal ended has the exit code 128 plus the signal's number. */
public record CommandResult(int exitCode, CapturedStream stdout, CapturedStream stderr) {
    public boolean succeeded() {
        return exitCode == 0;
    }
}
