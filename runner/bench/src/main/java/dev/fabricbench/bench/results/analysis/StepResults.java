package dev.fabricbench.bench.results.analysis;

import dev.fabricbench.bench.results.Comparison;
import dev.fabricbench.bench.results.ExpectationResult;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.LaunchTally;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.Verdict;
import java.util.List;
import java.util.Optional;

/**
 * Everything that follows from one step's launches.
 *
 * @param findings those of the step's conclusion come first
 * @param gaps what was planned and is missing or unproven, in sentences
 */
public record StepResults(
        List<Measurement> measurements,
        List<Comparison> comparisons,
        List<ExpectationResult> judgements,
        List<Finding> findings,
        List<LaunchTally> tallies,
        List<String> gaps,
        Verdict verdict) {
    public static StepResults of(Step step, List<Launch> launches) {
        StepAnalysis analysis = new StepAnalysis(step);
        launches.forEach(analysis::add);
        return analysis.results(Optional.empty());
    }

    /** The expectations that matched nothing, each of which fails the task. */
    public List<ExpectationResult> unmatched() {
        return judgements.stream().filter(ExpectationResult::unmatched).toList();
    }
}
