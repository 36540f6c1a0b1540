package dev.fabricbench.bench.results.compare;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.MeasuredFigure;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A new run held against old ones.
 *
 * @param gaps what the new run lacks, in words
 * @param rejection the errors for which the new run was rejected; it passes no comparison then
 * @param tolerance the fraction by which a figure may change without counting
 */
public record RunComparison(
        Baseline baseline,
        List<Change> changes,
        List<String> gaps,
        Optional<List<Finding>> rejection,
        List<SetupDifference> setup,
        double tolerance) {
    /** The chance of any false regression, however many figures are compared. */
    private static final double RISK = 0.05;

    public static RunComparison of(List<Run> old, Run current, double tolerance) {
        Baseline baseline = Baseline.of(old, current);
        List<Map<MeasuredFigure, FigureValues>> deployments =
                baseline.deployments().stream().map(FigureValues::of).toList();
        Map<MeasuredFigure, FigureValues> now = FigureValues.of(List.of(current));
        Set<MeasuredFigure> headlines = FigureValues.headlines(now);
        now.keySet().removeIf(subject -> deployments.stream().noneMatch(deployment -> deployment.containsKey(subject)));
        headlines.retainAll(now.keySet());

        List<Change> changes = new ArrayList<>();
        now.forEach((subject, after) -> {
            List<FigureValues> before = deployments.stream()
                    .flatMap(deployment -> Stream.ofNullable(deployment.get(subject)))
                    .toList();
            if (after.positive() && before.stream().allMatch(FigureValues::positive)) {
                boolean headline = headlines.contains(subject);
                boolean byNode = baseline.sameNodes() && !after.rails().isEmpty();
                double risk = risk(headline, headlines.size(), now.size()) / (byNode ? 2 : 1);
                Change change = new RegressionCheck(subject, before, after, baseline.sameNodes())
                        .change(risk, tolerance, headline);
                changes.add(change);
                if (byNode && change.outcome() != Change.Outcome.NOT_JUDGED) {
                    changes.addAll(
                            new SlowerNodes(subject, before.get(0).proven(), after.proven()).changes(risk, tolerance));
                }
            } else if (after.measurements().get(0).level() == Level.APPLICATION) {
                // A built-in tool rounds tiny figures to 0, but the user's program means it.
                new RegressionCheck(subject, before, after, baseline.sameNodes())
                        .changeWithZeros(tolerance)
                        .ifPresent(changes::add);
            }
        });
        return new RunComparison(
                baseline,
                changes,
                Stream.concat(missing(deployments, changes), shortcomings(current, now.values()))
                        .toList(),
                Optional.of(current.findings().stream().filter(Finding::isError).toList())
                        .filter(errors -> current.verdict() == Verdict.REJECT),
                SetupDifference.between(baseline.runs().toList(), current),
                tolerance);
    }

    /** Reject stands for a regression, and accept for none. */
    public Verdict verdict() {
        if (count(Change.Outcome.WORSE) > 0
                || rejection.filter(errors -> !isOnlyContradicted(errors)).isPresent()) {
            return Verdict.REJECT;
        }
        return changes.isEmpty() || !gaps.isEmpty() || rejection.isPresent() || count(Change.Outcome.NOT_JUDGED) > 0
                ? Verdict.INCONCLUSIVE
                : Verdict.ACCEPT;
    }

    public long count(Change.Outcome outcome) {
        return changes.stream().filter(change -> change.outcome() == outcome).count();
    }

    /** Numbers of another path show nothing, neither a regression nor the lack of one. */
    private static boolean isOnlyContradicted(List<Finding> errors) {
        return !errors.isEmpty()
                && errors.stream().allMatch(error -> error.code().equals("path-contradicted"));
    }

    /** The few headline figures share half the risk, so that a long sweep of sizes does not blunt them. */
    private static double risk(boolean headline, int headlines, int all) {
        double share = headlines == 0 || headlines == all ? RISK : RISK / 2;
        return share / (headline ? headlines : all - headlines);
    }

    private static Stream<String> missing(List<Map<MeasuredFigure, FigureValues>> deployments, List<Change> changes) {
        Set<String> compared =
                changes.stream().map(Change::subject).map(RunComparison::place).collect(toSet());
        return deployments.stream()
                .flatMap(deployment -> deployment.keySet().stream())
                .map(RunComparison::place)
                .distinct()
                .filter(place -> !compared.contains(place))
                .map(place -> "The new run has no comparable result for " + place + ".");
    }

    private static Stream<String> shortcomings(Run current, Collection<FigureValues> figures) {
        List<String> gaps = new ArrayList<>();
        if (!current.complete()) {
            gaps.add("The new run stopped early.");
        }
        if (current.failedLaunches() > 0) {
            gaps.add("Some launches of the new run failed.");
        }
        if (current.conclusions().values().stream()
                .anyMatch(conclusion -> conclusion.verdict() == Verdict.INCONCLUSIVE)) {
            gaps.add("The new run could not clear all of its nodes.");
        } else if (current.verdict() != Verdict.ACCEPT
                && figures.stream()
                        .anyMatch(values -> values.proof() == Proof.UNKNOWN
                                && values.proven().positive())) {
            gaps.add("Some pairs of the new run are not proven, and were left out.");
        }
        return gaps.stream();
    }

    private static String place(MeasuredFigure subject) {
        return subject.label() + " in step '" + subject.step() + "'";
    }
}
