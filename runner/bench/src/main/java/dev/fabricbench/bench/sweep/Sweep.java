package dev.fabricbench.bench.sweep;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.results.Expectation;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.Schedule;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Screens pairs side by side on one rail at a time, then retests the suspects alone. */
public final class Sweep implements Schedule {
    /** Starting two programs, a fifth of a second of data, and reading the counters twice. */
    private static final Duration SHORT_ROUND = Duration.ofMillis(1200);

    /** If nothing has worked in so many rounds on every rail, no node is to blame. */
    private static final int HOPELESS_ROUNDS = 3;

    private final List<RailLayout> layouts;
    private final List<Rail> rails;
    private final Pairing pairing;
    private final Terms terms;
    private final List<String> absent;

    /**
     * What the step and its tool contribute.
     *
     * @param launches for each pair, direction and rail
     * @param oneWay whether a launch measures only the direction from the first host to the second
     */
    public record Terms(int launches, boolean oneWay, List<Expectation> expectations) {}

    Sweep(List<RailLayout> layouts, Pairing pairing, Terms terms, List<String> absent) {
        this.layouts = List.copyOf(layouts);
        this.rails = layouts.stream().flatMap(layout -> layout.rails().stream()).toList();
        this.pairing = pairing;
        this.terms = terms;
        this.absent = List.copyOf(absent);
    }

    /**
     * Lines up the hosts' devices.
     *
     * @param bindings gives the words that start a program near a host's device
     * @param absent the hosts that should have been hosts, and did not answer
     */
    public static Sweep over(
            List<PathDefinition> paths,
            List<ProbedHost> hosts,
            BiFunction<String, Device, List<String>> bindings,
            Pairing pairing,
            Terms terms,
            List<String> absent) {
        return new Sweep(
                paths.stream().map(path -> RailLayout.of(path, hosts, bindings)).toList(), pairing, terms, absent);
    }

    public List<NetworkPath> paths() {
        return layouts.stream().map(RailLayout::whole).toList();
    }

    /** The rails take turns, so that a sweep that is cut short has seen something of each. */
    @Override
    public List<Round> rounds(long seed) {
        List<List<List<Pair>>> byRail = IntStream.range(0, rails.size())
                .mapToObj(rail -> Tournament.rounds(rails.get(rail).hosts(), pairing, terms.oneWay(), seed + rail))
                .toList();
        int turns = byRail.stream().mapToInt(List::size).max().orElse(0);
        List<Round> rounds = new ArrayList<>();
        for (int block = 1; block <= terms.launches(); block++) {
            for (int turn = 0; turn < turns; turn++) {
                for (int rail = 0; rail < rails.size(); rail++) {
                    if (turn < byRail.get(rail).size()) {
                        rounds.add(round(rails.get(rail), byRail.get(rail).get(turn), block));
                    }
                }
            }
        }
        return List.copyOf(rounds);
    }

    private static Round round(Rail rail, List<Pair> pairs, int block) {
        return new Round(
                pairs.stream().map(pair -> rail.scheduled(pair, block, false)).toList());
    }

    @Override
    public Optional<String> estimate(List<Round> rounds) {
        if (rounds.isEmpty()) {
            return Optional.empty();
        }
        int widest =
                rounds.stream().mapToInt(round -> round.trials().size()).max().orElse(0);
        return Optional.of("Estimate: " + Words.count(rounds.size(), "round") + " of up to "
                + Words.count(widest, "pair") + " on " + Words.count(rails.size(), "rail") + ", about "
                + Words.roughly(SHORT_ROUND.multipliedBy(rounds.size())) + " at " + SHORT_ROUND.toMillis() / 1e3
                + " s a round, and then any retests.");
    }

    @Override
    public boolean givesUp(List<Launch> launches) {
        int round = rails.stream().mapToInt(rail -> rail.hosts().size() / 2).sum();
        return launches.size() >= HOPELESS_ROUNDS * round && launches.stream().noneMatch(Launch::succeeded);
    }

    @Override
    public Predicate<ScheduledLaunch> futile(List<Launch> launches) {
        return casualties(launches)::rulesOut;
    }

    @Override
    public List<Round> followUp(List<Launch> launches) {
        return diagnose(launches).retests().stream()
                .map(retest -> Round.of(retest.rail().scheduled(retest.pair(), retest.attempt(), true)))
                .toList();
    }

    @Override
    public List<Finding> conclusions(List<Launch> launches) {
        return Stream.of(
                        absent.stream()
                                .map(host ->
                                        FailedEndpoints.dead(host, "It had failed or did not answer before the sweep."))
                                .toList(),
                        casualties(launches).findings(),
                        layouts.stream()
                                .flatMap(layout -> layout.gaps().stream())
                                .toList(),
                        diagnose(launches).findings())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public boolean isSweep() {
        return true;
    }

    private FailedEndpoints casualties(List<Launch> launches) {
        return new FailedEndpoints(launches, rails, terms.oneWay());
    }

    private SweepAnalysis diagnose(List<Launch> launches) {
        FailedEndpoints casualties = casualties(launches);
        // A resumed run repeats the launches that failed.
        Map<Launch.Slot, Launch> latest = new LinkedHashMap<>();
        launches.stream()
                .filter(launch -> launch.succeeded() || launch.failed())
                .filter(launch -> launch.slot().hosts().stream().noneMatch(casualties::isLost))
                .forEach(launch -> latest.put(launch.slot(), launch));
        List<SweepAnalysis.Sheet> sheets = layouts.stream()
                .flatMap(layout -> criterion(layout.whole().name(), latest.values()).stream()
                        .flatMap(criterion -> layout.rails().stream()
                                .map(rail -> new SweepAnalysis.Sheet(
                                        rail,
                                        criterion,
                                        latest.values().stream()
                                                .filter(launch -> rail.carried(launch.slot()))
                                                .map(criterion::read)
                                                .toList()))))
                .toList();
        return SweepAnalysis.of(sheets, pairing.tolerance(), terms.oneWay());
    }

    /** Every path runs the same arguments, so any launch shows which figures there are. */
    private Optional<Criterion> criterion(String path, Collection<Launch> launches) {
        return launches.stream()
                .filter(Launch::succeeded)
                .findFirst()
                .flatMap(launch -> Criterion.of(path, launch.samples(), terms.expectations()));
    }
}
