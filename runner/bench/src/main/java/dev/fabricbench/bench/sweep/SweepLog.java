package dev.fabricbench.bench.sweep;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.sweep.isolation.Criterion;
import dev.fabricbench.bench.sweep.isolation.Examinations;
import dev.fabricbench.bench.sweep.isolation.Pair;
import dev.fabricbench.bench.sweep.isolation.Rail;
import dev.fabricbench.bench.sweep.isolation.RailReadings;
import dev.fabricbench.bench.sweep.isolation.Reading;
import dev.fabricbench.bench.sweep.isolation.SweepAnalysis;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a sweep keeps of its launches in order to judge them. The journal has the rest. */
final class SweepLog {
    /** A longer pause between two rounds is an interruption, and no time under load. */
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

    private static final int FEWEST_SCREENINGS_OF_AN_END = 5;

    private final Sweep sweep;
    private final FailedEndpoints failedEnds;
    private final Map<Rail, List<RailReadings>> sheets = new LinkedHashMap<>();
    private final Examinations examinations = new Examinations();
    private final Map<Place, Integer> screenings = new HashMap<>();
    private final Map<Place, Integer> retests = new HashMap<>();

    /** Launches that failed before any showed which figures there are. */
    private final List<Runnable> waiting = new ArrayList<>();

    private int rounds;
    private int screeningRounds;
    private int redone;
    private long launches;
    private Duration underLoad = Duration.ZERO;
    private Optional<String> lackOfProof = Optional.empty();
    private Instant lastEnd = Instant.EPOCH;

    private record Place(Rail rail, Pair pair) {}

    SweepLog(Sweep sweep) {
        this.sweep = sweep;
        this.failedEnds = new FailedEndpoints(sweep.design().oneWay());
    }

    /** Enters a round. Of an earlier run, only what was measured counts: whatever made a launch fail may be mended. */
    void enter(List<Launch> round, boolean earlier) {
        rounds++;
        List<Optional<Rail>> rails = round.stream()
                .map(launch -> sweep.cluster().railOf(launch.slot()))
                .toList();
        Map<Rail, Long> pairsOnRail =
                rails.stream().flatMap(Optional::stream).collect(groupingBy(rail -> rail, counting()));
        Map<String, Long> railsOnHost = round.stream()
                .collect(groupingBy(launch -> launch.slot().hosts().get(0), counting()));
        for (int place = 0; place < round.size(); place++) {
            Launch launch = round.get(place);
            Rail rail = rails.get(place).orElse(null);
            if (earlier && !launch.succeeded()) {
                redone++;
            } else if (rail != null && failedEnds.enter(rail, launch)) {
                // Format 1 did not say what ran together, and its screening ran all pairs of one rail.
                int pairs = launch.slot().round() == 0
                        ? rail.hosts().size() / 2
                        : requireNonNull(pairsOnRail.get(rail)).intValue();
                int onHost = requireNonNull(
                                railsOnHost.get(launch.slot().hosts().get(0)))
                        .intValue();
                enter(rail, launch, new Reading.Load(rounds, launch.slot().retest(), pairs, onHost));
            }
        }
        if (!round.get(0).slot().retest()) {
            screeningRounds++;
            time(round);
        }
        if (allSheets().stream().anyMatch(RailReadings::isDueForCompaction)) {
            SweepAnalysis.compact(allSheets(), tolerance(), sweep.cluster().sharesProcessors());
        }
    }

    private void enter(Rail rail, Launch launch, Reading.Load load) {
        Pair pair = Pair.of(launch.slot().hosts());
        launches++;
        if (launch.succeeded() && launch.evidence().proof() == Proof.UNKNOWN) {
            lackOfProof = Optional.of(launch.evidence().line());
        }
        (load.retest() ? retests : screenings).merge(new Place(rail, pair), 1, Integer::sum);
        if (sheets.isEmpty() && launch.succeeded()) {
            openSheets(launch.samples());
        }
        Runnable read = () -> sheets.getOrDefault(rail, List.of())
                .forEach(sheet -> sheet.add(new Reading(
                        pair,
                        sheet.criterion().score(launch),
                        load,
                        launch.evidence().proof(),
                        !launch.evidence().otherTraffic().isEmpty(),
                        launch.raw())));
        if (sheets.isEmpty()) {
            waiting.add(read);
        } else {
            read.run();
        }
    }

    /** Every path runs the same arguments, so any launch shows which figures there are. */
    private void openSheets(List<Sample> samples) {
        for (Rail rail : sweep.cluster().rails()) {
            sheets.put(
                    rail,
                    Criterion.of(rail.path().name(), samples, sweep.expectations()).stream()
                            .map(criterion -> new RailReadings(
                                    rail,
                                    criterion,
                                    sweep.design().oneWay(),
                                    sweep.design().pairing().duration().isPresent()))
                            .toList());
        }
        waiting.forEach(Runnable::run);
        waiting.clear();
    }

    private void time(List<Launch> round) {
        Instant start = Collections.min(
                round.stream().map(launch -> launch.ending().started()).toList());
        Instant end = Collections.max(round.stream()
                .map(launch -> launch.ending()
                        .started()
                        .plusNanos(Math.round(launch.ending().seconds() * 1e9)))
                .toList());
        boolean follows = !lastEnd.isAfter(end) && !lastEnd.plus(LONGEST_PAUSE).isBefore(start);
        underLoad = underLoad.plus(Duration.between(follows ? lastEnd : start, end));
        lastEnd = end;
    }

    /** Forgets a path's readings, which showed the hosts' limit and not the fabric. */
    void startAgain(RailLayout layout) {
        layout.rails().forEach(rail -> sheets.getOrDefault(rail, List.of()).forEach(RailReadings::clear));
        screenings.keySet().removeIf(place -> layout.rails().contains(place.rail()));
    }

    SweepAnalysis analyse() {
        Set<String> gone = failedEnds.gone();
        if (!gone.isEmpty()) {
            allSheets()
                    .forEach(sheet -> sheet.forget(reading ->
                            !Collections.disjoint(gone, reading.pair().hosts())));
        }
        return SweepAnalysis.of(allSheets(), tolerance(), sweep.cluster().sharesProcessors(), examinations);
    }

    boolean anySucceeded() {
        return !sheets.isEmpty();
    }

    Optional<Criterion> mainCriterion(Rail rail) {
        return sheets.getOrDefault(rail, List.of()).stream().findFirst().map(RailReadings::criterion);
    }

    int screenings(Rail rail, Pair pair) {
        return screenings.getOrDefault(new Place(rail, pair), 0);
    }

    int mostScreenings() {
        return screenings.values().stream().mapToInt(count -> count).max().orElse(0);
    }

    /** Whether the rounds so far have given every adapter a few launches in each direction. */
    boolean hasScreenedEveryEnd() {
        long adapters = sweep.cluster().rails().stream()
                .mapToLong(rail -> rail.hosts().size())
                .sum();
        long launchesOfAnAdapter =
                (long) FEWEST_SCREENINGS_OF_AN_END * (sweep.design().oneWay() ? 2 : 1);
        return 2 * launches >= launchesOfAnAdapter * adapters || screeningRounds >= launchesOfAnAdapter * adapters;
    }

    int retests(Rail rail, Pair pair) {
        return retests.getOrDefault(new Place(rail, pair), 0);
    }

    /** How many different pairs were screened on a rail. */
    long pairsScreened(Rail rail) {
        return screenings.keySet().stream()
                .filter(place -> place.rail().equals(rail))
                .count();
    }

    List<RailReadings> allSheets() {
        return sheets.values().stream().flatMap(List::stream).toList();
    }

    FailedEndpoints failedEnds() {
        return failedEnds;
    }

    /** How many launches of an earlier run had failed or been interrupted. */
    int redone() {
        return redone;
    }

    /** What the last launch that was not proven had to show. */
    Optional<String> lackOfProof() {
        return lackOfProof;
    }

    Duration underLoad() {
        return underLoad;
    }

    private double tolerance() {
        return sweep.design().pairing().tolerance();
    }
}
