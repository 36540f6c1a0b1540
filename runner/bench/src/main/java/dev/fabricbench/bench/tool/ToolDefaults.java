package dev.fabricbench.bench.tool;

import dev.fabricbench.bench.launch.LaunchLimits;
import java.time.Duration;

/** What suits a tool's cost and shape, where the step does not say. */
public record ToolDefaults(Ranks ranks, int launches, LaunchLimits limits) {
    /** For a tool that takes seconds and holds no GPU memory. */
    public static ToolDefaults quick(Ranks ranks) {
        return new ToolDefaults(ranks, 10, new LaunchLimits(Duration.ofMinutes(10), Duration.ofSeconds(5)));
    }

    /** How many processes run where. */
    public enum Ranks {
        /** One on each of two hosts, and no other way. */
        ONE_PAIR,
        ONE_PER_NODE,
        ONE_PER_GPU
    }
}
