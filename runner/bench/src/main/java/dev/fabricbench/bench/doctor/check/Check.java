package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.results.Finding;

/** One thing that can be wrong with a cluster. To add one, list it in {@link Checks}. */
public interface Check {
    /** What it looks at, as it would stand in a sentence: "port state". */
    String subject();

    void examine(ClusterFacts facts, CheckResults notes);

    /** Whether it also runs before every benchmark, on the little that a quick survey gathers. */
    default boolean isQuick() {
        return true;
    }

    /** Whether one of its errors is sure to stop a benchmark. Before one, all other errors only warn. */
    default boolean stops(Finding error, BenchmarkNeeds needs, ClusterFacts facts) {
        return false;
    }
}
