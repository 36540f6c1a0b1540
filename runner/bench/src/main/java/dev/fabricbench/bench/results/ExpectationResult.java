package dev.fabricbench.bench.results;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One expectation held against one measurement or speedup.
 *
 * @param subject what was judged: {@code rdma PingPong bandwidth at 256 MiB}
 * @param found the value with its uncertainty; null if the expectation matched nothing
 * @param reason why it came to this verdict
 */
public record ExpectationResult(
        String step,
        String subject,
        List<String> hosts,
        String expected,
        @Nullable String found,
        Verdict verdict,
        String reason) {

    public ExpectationResult {
        hosts = List.copyOf(hosts);
    }

    /** An expectation that matched nothing is an error, which fails its task. */
    public boolean unmatched() {
        return found == null;
    }

    public String sentence() {
        return subject + ": " + (found == null ? "" : found + ", ") + "expected " + expected + "; " + reason + ".";
    }
}
