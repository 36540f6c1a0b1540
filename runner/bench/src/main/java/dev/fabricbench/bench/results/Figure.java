package dev.fabricbench.bench.results;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import org.jspecify.annotations.Nullable;

/** Which of a tool's figures is meant, whatever the launch or the path. */
public record Figure(
        String benchmark,
        @Nullable Integer ranks,
        @Nullable Long bytes,
        @JsonUnwrapped @JsonProperty("metric_fields") Metric metric,
        @Nullable String variant) {

    /** The same figure at any message size, which is one curve of a chart. */
    public Figure atAnySize() {
        return new Figure(benchmark, ranks, null, metric, variant);
    }

    /** The metric and its variant: {@code latency (t_avg)}. */
    public String measure() {
        return metric.label().replace('_', ' ') + (variant == null ? "" : " (" + variant + ")");
    }

    /** For a table, which says on how many ranks even where that is two. */
    public String caption() {
        return this + (ranks == null || ranks < 1 || ranks > 2 ? "" : ", " + Words.count(ranks, "rank"));
    }

    /** For people: {@code PingPong bandwidth at 256 MiB}. */
    @Override
    public String toString() {
        return benchmark + " " + measure() + (ranks == null || ranks <= 2 ? "" : " on " + ranks + " ranks")
                + (bytes == null ? "" : " at " + ByteSizes.exact(bytes));
    }
}
