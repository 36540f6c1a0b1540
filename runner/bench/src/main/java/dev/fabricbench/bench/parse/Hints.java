package dev.fabricbench.bench.parse;

import org.jspecify.annotations.Nullable;

/**
 * What the command line tells and the output may not.
 *
 * @param benchmark such as ucx_perftest's test
 * @param bytes the message size
 */
public record Hints(
        @Nullable String benchmark,
        @Nullable Long bytes,
        @Nullable Integer ranks) {
    public static final Hints NONE = new Hints(null, null, null);
}
