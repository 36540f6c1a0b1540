package dev.fabricbench.bench.results.analysis;

import dev.fabricbench.bench.results.Comparison;
import dev.fabricbench.bench.results.ExpectationResult;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.Verdict;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Everything that follows from one step's launches. */
public record StepResults(
        List<Measurement> measurements,
        List<Comparison> comparisons,
        List<ExpectationResult> judgements,
        List<Finding> findings,
        Verdict verdict) {

    public static StepResults of(Step step, List<Launch> launches) {
        List<Series> series = Series.of(step, launches);
        List<Measurement> measurements =
                series.stream().map(Series::measurement).toList();
        List<BaselineComparison> contests = BaselineComparison.among(series);
        ExpectationCheck judge = new ExpectationCheck(step, measurements, contests);
        List<ExpectationResult> judgements = step.expectations().stream()
                .flatMap(expectation -> judge.judge(expectation).stream())
                .toList();
        return new StepResults(
                measurements,
                contests.stream()
                        .filter(contest -> contest.proof() != Proof.CONTRADICTED)
                        .map(contest -> contest.compare(step.seed()))
                        .toList(),
                judgements,
                StepFindings.of(step, launches, judgements),
                verdict(step, launches, judgements));
    }

    /** With what the launches showed when taken together, of which an error rejects the step. */
    public StepResults with(List<Finding> conclusions) {
        return new StepResults(
                measurements,
                comparisons,
                judgements,
                Stream.concat(conclusions.stream(), findings.stream()).toList(),
                conclusions.stream().anyMatch(Finding::isError) ? Verdict.REJECT : verdict);
    }

    /** The expectations that matched nothing, each of which fails the task. */
    public List<ExpectationResult> unmatched() {
        return judgements.stream().filter(ExpectationResult::unmatched).toList();
    }

    /** Launches that survived say nothing about those that failed, so a failure rules out acceptance. */
    private static Verdict verdict(Step step, List<Launch> launches, List<ExpectationResult> judgements) {
        if (launches.stream().anyMatch(launch -> launch.evidence().proof() == Proof.CONTRADICTED)) {
            return Verdict.REJECT;
        }
        Verdict judged = judgements.stream().map(ExpectationResult::verdict).reduce(Verdict.UNJUDGED, Verdict::and);
        if (judged == Verdict.UNJUDGED && step.sweep() && provesEveryPair(launches)) {
            // Its pairs are held against each other, and a node that this blames rejects the run.
            judged = Verdict.ACCEPT;
        }
        return judged == Verdict.ACCEPT && launches.stream().anyMatch(Launch::failed) ? Verdict.INCONCLUSIVE : judged;
    }

    /** A retest can make up for a launch that lost its proof. */
    private static boolean provesEveryPair(List<Launch> launches) {
        Map<List<Object>, Boolean> proven = new HashMap<>();
        launches.stream()
                .filter(Launch::succeeded)
                .forEach(launch -> proven.merge(
                        List.of(
                                launch.slot().path(),
                                launch.slot().hosts(),
                                launch.slot().devices()),
                        launch.evidence().proof() == Proof.PROVEN,
                        Boolean::logicalOr));
        return !proven.isEmpty() && !proven.containsValue(false);
    }
}
