package dev.fabricbench.bench.results;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a run was started.
 *
 * @param title the playbooks' names
 * @param command the command line that repeats the run, quoted for a shell and free of secrets
 * @param version fabricbench's
 * @param cluster the name that the user gave the cluster
 */
public record Invocation(
        String title,
        String command,
        String version,
        Instant started,
        @Nullable String cluster) {
    public Invocation(String title, String command, String version, Instant started) {
        this(title, command, version, started, null);
    }
}
