package dev.fabricbench.bench.launch;

import java.time.Duration;

/**
 * How long a launch may take.
 *
 * @param grace the time between TERM and KILL
 */
public record LaunchLimits(Duration timeout, Duration grace) {}
