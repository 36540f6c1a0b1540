package dev.fabricbench.cli.step;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import dev.fabricbench.bench.results.ExpectationResult;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.analysis.StepResults;
import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.bench.step.StepRunner;
import dev.fabricbench.engine.module.ModuleResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Turns what a step came to into the task's result. A rejection is the run's verdict, and fails no task. */
final class StepOutcome {
    /** As variables, a large sweep's would take more memory than all the rest of the run. */
    private static final int MOST_MEASUREMENTS = 10_000;

    private StepOutcome() {}

    /** A failed task returns only its message, which the figures would bury. */
    static ModuleResult of(StepRunner.Summary summary, Map<String, List<String>> commands, Path folder) {
        StepResults results = summary.results();
        if (!summary.failures().isEmpty()) {
            return ModuleResult.failed(failure(summary, folder));
        }
        if (!results.unmatched().isEmpty()) {
            return ModuleResult.failed(results.unmatched().stream()
                    .map(ExpectationResult::sentence)
                    .collect(joining("\n")));
        }
        return ModuleResult.ok()
                .with("commands", commands)
                .with("verdict", results.verdict().label())
                .with(
                        "measurements",
                        asData(results.measurements().stream()
                                .limit(MOST_MEASUREMENTS)
                                .toList()))
                .with("comparisons", asData(results.comparisons()))
                .with("findings", asData(results.findings()));
    }

    private static String failure(StepRunner.Summary summary, Path folder) {
        Launch launch = summary.failures().get(0);
        Integer exitCode = launch.ending().exitCode();
        String how = launch.ending().outcome() == Launch.Outcome.TIMED_OUT
                ? "timed out"
                : "failed" + (exitCode == null || exitCode == 0 ? "" : " with exit code " + exitCode);
        return "launch " + launch.slot().block() + " on " + launch.slot().key().label() + " " + how + ". "
                + launch.findings().stream()
                        .filter(Finding::isError)
                        .map(finding -> finding.message() + " ")
                        .distinct()
                        .collect(joining())
                + (summary.skipped() == 0 ? "" : "The remaining " + summary.skipped() + " were not started. ")
                + "Log: " + folder.resolve(launch.raw());
    }

    /** The same shape as in run.json, with the number types that templates work with. */
    static List<Object> asData(List<?> records) {
        return Json.MAPPER
                .copy()
                .enable(DeserializationFeature.USE_LONG_FOR_INTS)
                .convertValue(records, new TypeReference<List<Object>>() {});
    }
}
