package dev.fabricbench.bench.results;

import org.jspecify.annotations.Nullable;

/**
 * A step's launches on one path, counted, so that a summary needs no pass through the journal.
 *
 * @param launches without those that failed or were interrupted, and were then made again with success
 * @param repeated how many those were
 * @param weakest the least well proven of the launches that count; null if none succeeded
 * @param failure the first that failed
 */
public record LaunchTally(
        String step,
        String path,
        int launches,
        int failed,
        int repeated,
        double seconds,
        Proof proof,
        @Nullable Example weakest,
        @Nullable Example failure) {
    /** One launch in a line, and its log. */
    public record Example(String text, String log) {}
}
