package dev.fabricbench.bench.sweep;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.statistics.Medians;
import dev.fabricbench.bench.sweep.isolation.Criterion;
import dev.fabricbench.bench.sweep.isolation.PassThreshold;
import dev.fabricbench.bench.sweep.isolation.Rail;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Holds the rounds of a traffic pattern against the links' rates, rail by rail. The slowest rank is the headline. */
final class PatternJudge {
    /** Of an equal share of the receiver's link, what the slowest sender of an incast must get. */
    private static final double FAIR_ENOUGH = 1.0 / 3;

    private final PatternSchedule schedule;
    private final List<List<Launch>> rounds;
    private final List<Finding> findings = new ArrayList<>();
    private final List<String> checked = new ArrayList<>();
    private final List<String> notChecked = new ArrayList<>();
    private final List<StepConclusion.Rail> rails = new ArrayList<>();
    private Verdict verdict = Verdict.UNJUDGED;

    /**
     * What one rail reached, as medians over the rounds.
     *
     * @param perLink the mean pair of a bisection, or all the senders of an incast together
     * @param needed the share of the bound that the slowest rank must reach
     */
    private record Reached(String slowestRank, double slowest, double perLink, double needed) {}

    PatternJudge(PatternSchedule schedule, List<List<Launch>> rounds) {
        this.schedule = schedule;
        this.rounds = rounds;
    }

    StepConclusion conclude(boolean complete) {
        SweptCluster cluster = schedule.cluster();
        findings.addAll(cluster.absences());
        for (Rail rail : cluster.rails()) {
            List<List<Launch>> own = rounds.stream()
                    .map(round -> round.stream()
                            .filter(launch -> cluster.railOf(launch.slot()).equals(Optional.of(rail)))
                            .toList())
                    .filter(round -> !round.isEmpty())
                    .toList();
            if (!own.isEmpty()) {
                Criterion.of(rail.path().name(), own.get(0).get(0).samples(), schedule.expectations())
                        .forEach(criterion -> judge(rail, criterion, own));
            }
        }
        Verdict whole = complete ? verdict : verdict.and(Verdict.INCONCLUSIVE);
        return new StepConclusion(whole, List.of(), checked, notChecked, rails, cluster.switches()).with(findings);
    }

    private void judge(Rail rail, Criterion criterion, List<List<Launch>> own) {
        Metric metric = criterion.figure().metric();
        Function<Double, String> show = score -> new Quantity(metric.speedup(score, 1), metric.unit()).toString();
        boolean incast = schedule.pattern() == TrafficPattern.INCAST && metric.higherIsBetter();
        Reached reached = incast ? ofIncast(criterion, own) : ofBisection(criterion, own);
        Optional<PassThreshold.Expected> expected = criterion.ofPattern(rail);
        String headline =
                "The slowest rank of the " + schedule.pattern().label() + " on " + Words.names(rail.devices(List.of()))
                        + ", " + reached.slowestRank() + ", reached " + show.apply(reached.slowest()) + ", and "
                        + (incast ? "all senders together " : "the mean pair ") + show.apply(reached.perLink());
        rails.add(new StepConclusion.Rail(
                rail.path().name(),
                rail.devices(List.of()),
                rail.rate().orElse(null),
                metric.speedup(reached.perLink(), 1) * reached.needed() / (incast ? FAIR_ENOUGH : 1),
                expected.map(bound -> metric.speedup(bound.score() * reached.needed(), 1))
                        .orElse(null)));
        if (expected.isEmpty()) {
            notChecked.add(headline + "; with no link rate and no expectation, that was not judged.");
            verdict = verdict.and(criterion.bound().isPresent() ? Verdict.INCONCLUSIVE : Verdict.UNJUDGED);
            return;
        }
        double bound = expected.get().score();
        String sentence = headline + ", against " + show.apply(bound) + " ("
                + expected.get().source() + ")"
                + (incast ? " together and " + show.apply(bound * reached.needed()) + " each." : ".");
        checked.add(sentence);
        List<Evidence> evidence =
                own.stream().flatMap(List::stream).map(Launch::evidence).toList();
        if (evidence.stream()
                .anyMatch(one ->
                        one.proof() != Proof.PROVEN || !one.otherTraffic().isEmpty())) {
            findings.add(doubt(evidence).onDevices(rail.devices(List.of())));
            verdict = verdict.and(Verdict.INCONCLUSIVE);
        } else if (reached.perLink() < bound || reached.slowest() < bound * reached.needed()) {
            findings.add(slow(sentence).onDevices(rail.devices(List.of())));
        } else {
            verdict = verdict.and(Verdict.ACCEPT);
        }
    }

    /** A rank's figure is its median over its partners, as in any large round some pair dips by chance. */
    private static Reached ofBisection(Criterion criterion, List<List<Launch>> rounds) {
        Map<String, List<Double>> bySender = rounds.stream()
                .flatMap(List::stream)
                .collect(groupingBy(
                        launch -> launch.slot().hosts().get(0), TreeMap::new, mapping(criterion::score, toList())));
        Map.Entry<String, List<Double>> slowest =
                Collections.min(bySender.entrySet(), comparingDouble(sender -> Medians.of(sender.getValue())));
        double mean = Medians.of(rounds.stream()
                .map(round -> round.stream().collect(averagingDouble(criterion::score)))
                .toList());
        return new Reached(slowest.getKey(), Medians.of(slowest.getValue()), mean, 1);
    }

    private static Reached ofIncast(Criterion criterion, List<List<Launch>> rounds) {
        List<Launch> slowest = rounds.stream()
                .map(round -> Collections.min(round, comparingDouble(criterion::score)))
                .sorted(comparingDouble(criterion::score))
                .toList();
        Launch middle = slowest.get((slowest.size() - 1) / 2);
        double total = Medians.of(rounds.stream()
                .map(round -> round.stream().mapToDouble(criterion::score).sum())
                .toList());
        return new Reached(
                middle.slot().hosts().get(0),
                criterion.score(middle),
                total,
                FAIR_ENOUGH / rounds.get(0).size());
    }

    private Finding slow(String sentence) {
        return switch (schedule.pattern()) {
            case BISECTION ->
                Finding.error(
                        "bisection-slow",
                        sentence,
                        "The uplinks cannot carry all nodes at once, or a node is slow. A sweep with pairs: auto tells which.");
            case INCAST ->
                Finding.error(
                        "incast-slow",
                        sentence,
                        "Check the fabric's congestion control and flow control. A sweep with pairs: auto rules out a slow node.");
        };
    }

    private static Finding doubt(List<Evidence> evidence) {
        return evidence.stream().anyMatch(one -> !one.otherTraffic().isEmpty())
                ? Finding.warning(
                        "other-traffic",
                        "Traffic that is not ours shared the devices, so the pattern could not be judged.",
                        "Find the job that is using the fabric, and measure again when the nodes are idle.")
                : Finding.warning(
                        "pairs-unproven",
                        "It is not proven that every pair used the path, so the pattern could not be judged.",
                        "The log of each says what its proof lacks. Larger messages help, and so do idle nodes.");
    }
}
