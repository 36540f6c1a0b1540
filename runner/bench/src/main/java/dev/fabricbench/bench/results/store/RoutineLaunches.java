package dev.fabricbench.bench.results.store;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.List;
import java.util.Set;

/** The launches of a large sweep that nobody will look at again, and the little that is kept of them. */
final class RoutineLaunches {
    private static final int MOST_HOSTS_IN_FULL = 32;
    private static final int MOST_LAUNCHES_IN_FULL = 8_000;
    /** Of the round's median. A sweep's bound is lower as a rule, so a launch that it blames keeps its log. */
    private static final double LEAST_SHARE = 0.95;

    private RoutineLaunches() {}

    static boolean isLarge(Step step, int launchesSoFar) {
        return step.sweep() && (step.hosts().size() > MOST_HOSTS_IN_FULL || launchesSoFar >= MOST_LAUNCHES_IN_FULL);
    }

    /** Those of a round that were uneventful, and about as good as the others. */
    static List<Launch> among(List<Launch> round) {
        List<Launch> uneventful =
                round.stream().filter(RoutineLaunches::isUneventful).toList();
        if (uneventful.isEmpty()) {
            return uneventful;
        }
        double least = LEAST_SHARE
                * Medians.of(uneventful.stream().map(RoutineLaunches::score).toList());
        return uneventful.stream().filter(launch -> score(launch) >= least).toList();
    }

    /** The round with its routine launches shortened, whose logs have been packed into one. */
    static List<Launch> shortened(Step step, List<Launch> round, List<Launch> routine, String log) {
        Set<Launch.Slot> slots = routine.stream().map(Launch::slot).collect(toSet());
        return round.stream()
                .map(launch -> slots.contains(launch.slot()) ? shortened(step, launch, log) : launch)
                .toList();
    }

    /** Its command, its minor figures and its library's routes can still be read in its log. */
    private static Launch shortened(Step step, Launch launch, String log) {
        Evidence evidence = launch.evidence();
        return new Launch(
                launch.slot(),
                "",
                log,
                launch.ending(),
                new Evidence(
                        evidence.proof(),
                        evidence.summary(),
                        evidence.payload(),
                        List.of(),
                        List.of(),
                        evidence.gpuDirect()),
                launch.samples().stream()
                        .filter(sample -> matters(sample, launch, step))
                        .toList(),
                List.of());
    }

    private static boolean matters(Sample sample, Launch launch, Step step) {
        return sample.role() == Sample.Role.PRIMARY
                || step.expectations().stream()
                        .anyMatch(expectation -> sample.metric().name().equals(expectation.metric())
                                && (expectation.variant() != null || !isPrimary(sample.metric(), launch)));
    }

    private static boolean isPrimary(Metric metric, Launch launch) {
        return launch.samples().stream()
                .anyMatch(sample ->
                        sample.role() == Sample.Role.PRIMARY && sample.metric().equals(metric));
    }

    private static boolean isUneventful(Launch launch) {
        Evidence evidence = launch.evidence();
        return launch.succeeded()
                && !launch.slot().retest()
                && !launch.ending().killed()
                && launch.findings().isEmpty()
                && evidence.proof() == Proof.PROVEN
                && evidence.otherTraffic().isEmpty()
                && evidence.portEvents().isEmpty();
    }

    private static double score(Launch launch) {
        return launch.headline()
                .map(sample -> sample.metric().speedup(sample.value(), 1))
                .orElse(0.0);
    }
}
