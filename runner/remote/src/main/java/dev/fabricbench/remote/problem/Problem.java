package dev.fabricbench.remote.problem;

import org.jspecify.annotations.Nullable;

/** One mistake: where it is, and a message that says why and what to do. */
public record Problem(@Nullable Location location, String message) {
    public static Problem of(String message) {
        return new Problem(null, message);
    }

    @Override
    public String toString() {
        return location == null ? message : location + ": " + message;
    }
}
