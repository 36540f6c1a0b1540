package dev.fabricbench.bench.results;

import java.time.Instant;

/**
 * How a run was started.
 *
 * @param title the playbooks' names
 * @param command the command line that repeats the run, quoted for a shell and free of secrets
 * @param version fabricbench's
 */
public record Invocation(String title, String command, String version, Instant started) {}
