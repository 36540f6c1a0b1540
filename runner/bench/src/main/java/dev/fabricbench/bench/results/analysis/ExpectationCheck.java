package dev.fabricbench.bench.results.analysis;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.results.Bound;
import dev.fabricbench.bench.results.Expectation;
import dev.fabricbench.bench.results.ExpectationResult;
import dev.fabricbench.bench.results.Interval;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.Verdict;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds a step's expectations against what it measured. */
final class ExpectationCheck {
    private static final int FEWEST_TO_DECIDE = 3;

    private final Step step;
    private final List<Measurement> measurements;
    private final List<BaselineComparison> contests;

    private record Ruling(Verdict verdict, String reason) {}

    ExpectationCheck(Step step, List<Measurement> measurements, List<BaselineComparison> contests) {
        this.step = step;
        this.measurements = measurements;
        this.contests = contests;
    }

    List<ExpectationResult> judge(Expectation expectation) {
        List<ExpectationResult> judgements = expectation.boundsSpeedup() ? speedups(expectation) : values(expectation);
        if (judgements.isEmpty()) {
            return List.of(new ExpectationResult(
                    step.name(),
                    expectation.subject(),
                    List.of(),
                    expectation.bounds(),
                    null,
                    Verdict.INCONCLUSIVE,
                    "it matches nothing that was measured" + MeasurementSelection.describe(measurements)));
        }
        return step.sweep() ? withAcceptedAsOne(expectation, judgements) : judgements;
    }

    /**
     * A sweep's own judge holds the pairs against the bound that a slow node would miss. This leaves a speedup, a bound on
     * the other side, and an expectation that matches nothing.
     */
    List<ExpectationResult> judgeBesideSweep(Expectation expectation) {
        List<Measurement> selected = MeasurementSelection.of(expectation, measurements);
        if (expectation.boundsSpeedup() || selected.isEmpty()) {
            return judge(expectation);
        }
        return expectation
                .side(!selected.get(0).metric().higherIsBetter())
                .map(this::judge)
                .orElse(List.of());
    }

    /** For the bounds that a sweep's own judge has dealt with, how many pairs met them before any retest. */
    Stream<ExpectationResult> summaries(Verdict ofSweep) {
        return step.expectations().stream()
                .filter(expectation -> !expectation.boundsSpeedup())
                .flatMap(expectation -> {
                    List<Measurement> pairs = MeasurementSelection.of(expectation, measurements).stream()
                            .filter(pair -> !pair.retest())
                            .toList();
                    return pairs.stream()
                            .limit(1)
                            .flatMap(any -> expectation.side(any.metric().higherIsBetter()).stream())
                            .map(side -> summary(side, pairs, ofSweep));
                });
    }

    private ExpectationResult summary(Expectation side, List<Measurement> pairs, Verdict ofSweep) {
        long within = pairs.stream()
                .filter(pair -> rule(side, Estimate.of(pair), pair.linkRate()).verdict() == Verdict.ACCEPT)
                .count();
        Ruling ruling = within == pairs.size()
                ? new Ruling(Verdict.ACCEPT, "these are within the bound")
                : new Ruling(
                        ofSweep,
                        "these are within the bound, and "
                                + (ofSweep == Verdict.ACCEPT
                                        ? "retests cleared the others"
                                        : "the sweep's verdict covers the others"));
        return new ExpectationResult(
                step.name(),
                side.subject(),
                List.of(),
                side.bounds(),
                within + " of " + pairs.size() + " pairs",
                ruling.verdict(),
                ruling.reason());
    }

    private List<ExpectationResult> values(Expectation expectation) {
        return MeasurementSelection.of(expectation, measurements).stream()
                .filter(measurement -> step.sweep() || !measurement.retest())
                .map(measurement -> judgement(expectation, measurement, "", Estimate.of(measurement)))
                .toList();
    }

    private List<ExpectationResult> speedups(Expectation expectation) {
        Set<Measurement> selected = Set.copyOf(MeasurementSelection.of(
                expectation,
                contests.stream()
                        .map(contest -> contest.contender().measurement())
                        .toList()));
        return contests.stream()
                .filter(contest -> selected.contains(contest.contender().measurement()))
                .map(contest -> judgement(
                        expectation,
                        contest.contender().measurement(),
                        ", speedup over " + contest.baseline().measurement().path(),
                        Estimate.of(contest, step.seed())))
                .toList();
    }

    private ExpectationResult judgement(
            Expectation expectation, Measurement measurement, String against, Estimate estimate) {
        Ruling ruling = rule(expectation, estimate, measurement.linkRate());
        boolean withheld = expectation.boundsSpeedup() && estimate.proof() == Proof.CONTRADICTED;
        String rail = step.sweep() ? " on " + String.join(", ", measurement.devices()) : "";
        return new ExpectationResult(
                step.name(),
                measurement.key().label() + " " + measurement.figure() + against + rail,
                measurement.hosts(),
                expectation.bounds(),
                withheld ? "no ratio" : estimate.toString(),
                ruling.verdict(),
                ruling.reason());
    }

    private Ruling rule(Expectation expectation, Estimate estimate, @Nullable Double linkRate) {
        double least = limit(expectation.atLeast(), linkRate, Double.NEGATIVE_INFINITY);
        double most = limit(expectation.atMost(), linkRate, Double.POSITIVE_INFINITY);
        if (estimate.proof() == Proof.CONTRADICTED) {
            return new Ruling(Verdict.REJECT, "the traffic took another path");
        }
        if (estimate.proof() == Proof.UNKNOWN) {
            return new Ruling(Verdict.INCONCLUSIVE, "the path is not proven");
        }
        if (Double.isNaN(least) || Double.isNaN(most)) {
            return new Ruling(Verdict.INCONCLUSIVE, "the link's rate is not known");
        }
        if (estimate.launches() < FEWEST_TO_DECIDE && !step.sweep()) {
            return new Ruling(Verdict.INCONCLUSIVE, "fewer than " + FEWEST_TO_DECIDE + " launches decide nothing");
        }
        if (estimate.suspect()) {
            return new Ruling(Verdict.INCONCLUSIVE, "some launches are marked as suspect");
        }
        Interval spread = estimate.spread();
        String basis = estimate.launches() == 1 ? "the value" : "the " + estimate.basis();
        if (spread.high() < least || spread.low() > most) {
            return new Ruling(Verdict.REJECT, basis + " is outside the bound");
        }
        return spread.low() >= least && spread.high() <= most
                ? new Ruling(Verdict.ACCEPT, basis + " is within the bound")
                : new Ruling(Verdict.INCONCLUSIVE, basis + " straddles the bound");
    }

    /** NaN for a share of a link whose rate is not known. */
    private static double limit(@Nullable Bound bound, @Nullable Double linkRate, double unbounded) {
        if (bound == null) {
            return unbounded;
        }
        return bound.kind() == Bound.Kind.SHARE_OF_LINK
                ? bound.value() * requireNonNullElse(linkRate, Double.NaN)
                : bound.value();
    }

    /** Thousands of good pairs would bury the few bad ones. */
    private List<ExpectationResult> withAcceptedAsOne(Expectation expectation, List<ExpectationResult> judgements) {
        List<ExpectationResult> others = judgements.stream()
                .filter(judgement -> judgement.verdict() != Verdict.ACCEPT)
                .toList();
        int accepted = judgements.size() - others.size();
        ExpectationResult summary = new ExpectationResult(
                step.name(),
                expectation.subject(),
                List.of(),
                expectation.bounds(),
                accepted + " of " + judgements.size() + " pairs",
                Verdict.ACCEPT,
                "these are within the bound");
        return accepted == 0
                ? others
                : Stream.concat(others.stream(), Stream.of(summary)).toList();
    }
}
