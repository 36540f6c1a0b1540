package dev.fabricbench.bench.results.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.analysis.Headlines;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A new run held against old ones.
 *
 * @param gaps what the new run lacks, in words
 * @param tolerance the fraction by which a figure may change without counting
 */
public record RunComparison(
        Baseline baseline, List<Change> changes, List<String> gaps, List<SetupDifference> setup, double tolerance) {
    /** The chance of any false regression, however many figures are compared. */
    private static final double RISK = 0.05;

    public static RunComparison of(List<Run> old, Run current, double tolerance) {
        Baseline baseline = Baseline.of(old, current);
        List<Map<Subject, FigureValues>> deployments =
                baseline.deployments().stream().map(FigureValues::of).toList();
        Map<Subject, FigureValues> now = FigureValues.of(List.of(current));
        List<Subject> common = now.keySet().stream()
                .filter(subject -> deployments.stream().anyMatch(deployment -> deployment.containsKey(subject)))
                .toList();
        Set<Subject> headlines = Headlines.shown(
                        FigureValues.primary(List.of(current)).toList())
                .stream()
                .map(Subject::of)
                .filter(common::contains)
                .collect(toSet());
        List<Change> changes = new ArrayList<>();
        for (Subject subject : common) {
            boolean headline = headlines.contains(subject);
            List<FigureValues> before = deployments.stream()
                    .flatMap(deployment -> Stream.ofNullable(deployment.get(subject)))
                    .toList();
            FigureValues after = requireNonNull(now.get(subject));
            if (after.positive() && before.stream().allMatch(FigureValues::positive)) {
                RegressionCheck scheduled = new RegressionCheck(subject, before, after, baseline.sameNodes());
                changes.add(scheduled.change(risk(headline, headlines.size(), common.size()), tolerance, headline));
            }
        }
        return new RunComparison(
                baseline,
                changes,
                gaps(deployments, changes, current),
                SetupDifference.between(baseline.runs(), current),
                tolerance);
    }

    /** Reject stands for a regression, and accept for none. */
    public Verdict verdict() {
        if (count(Change.Outcome.WORSE) > 0) {
            return Verdict.REJECT;
        }
        return changes.isEmpty() || !gaps.isEmpty() || count(Change.Outcome.NOT_JUDGED) > 0
                ? Verdict.INCONCLUSIVE
                : Verdict.ACCEPT;
    }

    public long count(Change.Outcome outcome) {
        return changes.stream().filter(change -> change.outcome() == outcome).count();
    }

    /** The few headline figures share half the risk, so that a long sweep of sizes does not blunt them. */
    private static double risk(boolean headline, int headlines, int all) {
        double share = headlines == 0 || headlines == all ? RISK : RISK / 2;
        return share / (headline ? headlines : all - headlines);
    }

    private static List<String> gaps(List<Map<Subject, FigureValues>> deployments, List<Change> changes, Run current) {
        Set<String> compared =
                changes.stream().map(Change::subject).map(RunComparison::arm).collect(toSet());
        return Stream.concat(
                        deployments.stream()
                                .flatMap(deployment -> deployment.keySet().stream())
                                .map(RunComparison::arm)
                                .distinct()
                                .filter(arm -> !compared.contains(arm))
                                .map(arm -> "The new run has no comparable result for " + arm + "."),
                        shortcomings(current))
                .toList();
    }

    private static Stream<String> shortcomings(Run current) {
        return Stream.concat(
                Stream.of("The new run stopped early.").filter(gap -> !current.complete()),
                Stream.of("Some launches of the new run failed.").filter(gap -> current.failedLaunches() > 0));
    }

    private static String arm(Subject subject) {
        return subject.path() + " in step '" + subject.step() + "'";
    }
}
