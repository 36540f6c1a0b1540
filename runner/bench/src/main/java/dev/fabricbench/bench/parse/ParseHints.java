package dev.fabricbench.bench.parse;

import org.jspecify.annotations.Nullable;

/**
 * What the command line tells and the output may not.
 *
 * @param benchmark such as ucx_perftest's test
 * @param bytes the message size
 */
public record ParseHints(
        @Nullable String benchmark,
        @Nullable Long bytes,
        @Nullable Integer ranks) {
    public static final ParseHints NONE = new ParseHints(null, null, null);
}
