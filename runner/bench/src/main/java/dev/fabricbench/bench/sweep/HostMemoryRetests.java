package dev.fabricbench.bench.sweep;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.bench.sweep.isolation.Pair;
import dev.fabricbench.bench.sweep.isolation.PassThreshold;
import dev.fabricbench.bench.sweep.isolation.Rail;
import dev.fabricbench.bench.sweep.isolation.RailReadings;
import dev.fabricbench.bench.sweep.isolation.Reading;
import dev.fabricbench.bench.sweep.isolation.SweepAnalysis;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Repeats from host memory what was slow from GPU memory, to tell the way into the GPU from the fabric. */
final class HostMemoryRetests {
    /** The findings that a GPU could explain. One that is slow only with some partners or at some times is no GPU's. */
    private static final Set<String> IN_QUESTION = Set.of("node-slow", "node-dead", "pair-slow", "fabric-slow");

    private static final int MOST_LAUNCHES = 64;
    private static final String FIX =
            "Check with doctor the GPU's PCIe link, ACS, the IOMMU, and nvidia_peermem or dma-buf.";

    private final Sweep sweep;
    private final SweepLog log;
    private final Map<Place, Launch> made = new HashMap<>();

    private record Place(Rail rail, Pair pair) {}

    /** A pair that shows a finding on one rail. */
    private record Suspect(RailReadings sheet, PassThreshold threshold, Pair pair) {
        Place place() {
            return new Place(sheet.rail(), pair);
        }
    }

    HostMemoryRetests(Sweep sweep, SweepLog log) {
        this.sweep = sweep;
        this.log = log;
    }

    /** One launch at a time, on an idle fabric. */
    Optional<Round> next() {
        if (!sweep.gpuMemory() || made.size() >= MOST_LAUNCHES) {
            return Optional.empty();
        }
        SweepAnalysis analysis = log.analyse();
        return analysis.findings().stream()
                .flatMap(finding -> suspects(finding, analysis).stream())
                .map(Suspect::place)
                .filter(place -> !made.containsKey(place))
                .findFirst()
                .map(place -> new Round(List.of(sweep.cluster()
                        .launch(place.rail(), place.pair(), 1, true)
                        .fromHostMemory())));
    }

    /** Keeps a round that is one of these retests, which must not count among the readings of GPU memory. */
    boolean takes(List<Launch> round, boolean earlier) {
        Launch launch = round.get(0);
        if (!launch.slot().parameters().equals(ScheduledLaunch.HOST_MEMORY.values())) {
            return false;
        }
        sweep.cluster()
                .railOf(launch.slot())
                .filter(any -> launch.succeeded() || !earlier)
                .ifPresent(
                        rail -> made.put(new Place(rail, Pair.of(launch.slot().hosts())), launch));
        return true;
    }

    /** The finding with what the retests say of its cause. */
    Finding explain(Finding finding, SweepAnalysis analysis) {
        List<Suspect> all = made.isEmpty() ? List.of() : suspects(finding, analysis);
        List<Suspect> good = all.stream().filter(this::isGood).toList();
        if (good.isEmpty()) {
            return !all.isEmpty() && all.stream().allMatch(this::isSlow)
                    ? reworded(finding, "It is slow from host memory too.", finding.fix())
                    : finding;
        }
        if (good.size() < all.size()) {
            String devices = good.stream()
                    .flatMap(suspect -> suspect.sheet().rail().devices(finding.hosts()).stream())
                    .distinct()
                    .collect(joining(", "));
            return reworded(finding, "From host memory it is good on " + devices + ".", finding.fix() + " " + FIX);
        }
        PassThreshold threshold = good.get(0).threshold();
        double least = good.stream().mapToDouble(this::score).min().orElseThrow();
        String cause = "From host memory it reaches "
                + new Quantity(threshold.value(least), threshold.metric().unit())
                + ", so the fabric is sound and the way into the GPU is not.";
        if (!finding.code().equals("fabric-slow")) {
            return reworded(finding, cause, FIX);
        }
        // Some servers are built so, and only a bound of the user's own says that these should not be.
        Finding explained = Finding.error(
                        "gpu-path-slow",
                        finding.message() + " " + cause,
                        FIX + " If the nodes are built so, judge the fabric alone with -e memory=host.")
                .onHosts(finding.hosts())
                .onDevices(finding.devices())
                .comparing(threshold.bound(), requireNonNullElse(finding.found(), "no result"))
                .inLog(requireNonNull(finding.log()));
        return good.get(0).sheet().criterion().bound().isPresent() ? explained : explained.asWarning();
    }

    /** On each of its rails the best of the slow readings, which owes least to a partner's own fault. */
    private static List<Suspect> suspects(Finding finding, SweepAnalysis analysis) {
        return analysis.thresholds().entrySet().stream()
                .filter(sheet -> IN_QUESTION.contains(finding.code())
                        && !Collections.disjoint(
                                finding.devices(), sheet.getKey().rail().devices(finding.hosts())))
                .flatMap(sheet -> sheet.getKey().readings().stream()
                        .filter(reading -> !sheet.getValue().passes(reading)
                                && (finding.hosts().isEmpty()
                                        || !Collections.disjoint(
                                                finding.hosts(), reading.pair().hosts())))
                        .max(Comparator.comparing(
                                        (Reading reading) -> reading.load().retest())
                                .thenComparingDouble(Reading::score))
                        .map(reading -> new Suspect(sheet.getKey(), sheet.getValue(), reading.pair()))
                        .stream())
                .toList();
    }

    private boolean isGood(Suspect suspect) {
        return score(suspect) > Reading.FAILED
                && score(suspect) >= suspect.threshold().bar();
    }

    private boolean isSlow(Suspect suspect) {
        return score(suspect) > Reading.FAILED && !isGood(suspect);
    }

    private double score(Suspect suspect) {
        return Optional.ofNullable(made.get(suspect.place()))
                .filter(launch -> launch.evidence().proof() == Proof.PROVEN)
                .map(suspect.sheet().criterion()::score)
                .orElse(Reading.FAILED);
    }

    private static Finding reworded(Finding finding, String more, String fix) {
        return new Finding(
                finding.code(),
                finding.severity(),
                finding.hosts(),
                finding.message() + " " + more,
                fix,
                finding.devices(),
                finding.expected(),
                finding.found(),
                finding.lines(),
                finding.log());
    }
}
