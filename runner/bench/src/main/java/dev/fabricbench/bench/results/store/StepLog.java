package dev.fabricbench.bench.results.store;

import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.analysis.StepResults;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step and its launches. What follows from them is worked out again only after a new one. */
final class StepLog {
    private final Step step;
    private final List<Launch> launches = new ArrayList<>();
    private @Nullable StepResults results;

    StepLog(Step step) {
        this.step = step;
    }

    Step step() {
        return step;
    }

    void add(Launch launch) {
        launches.add(launch);
        results = null;
    }

    boolean isEmpty() {
        return launches.isEmpty();
    }

    List<Launch> launches() {
        return List.copyOf(launches);
    }

    StepResults results() {
        if (results == null) {
            results = StepResults.of(step, launches());
        }
        return results;
    }
}
