package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.MadeUpPorts;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.results.Bound;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Expectation;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.MeasurementKey;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.bench.schedule.Scheduler;
import dev.fabricbench.bench.sweep.FabricModel.Shot;
import dev.fabricbench.bench.topology.Topology;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A made-up cluster of 400 Gb/s rails, swept by the real schedule and judge with no hosts under them. */
final class Simulation {
    private final List<String> hosts;
    private final int rails;
    private final long seed;
    private final FabricModel fabric;
    private final List<Launch> journal = new ArrayList<>();
    private Pairing pairing = Pairing.ALL;
    private Metric metric = Metric.BANDWIDTH;
    private List<Expectation> expectations = List.of();
    private BiFunction<String, Integer, Optional<Double>> rates = (host, rail) -> Optional.of(FabricModel.LINK);
    private Topology topology = Topology.NONE;
    private Predicate<ScheduledLaunch> unproven = launch -> false;

    Simulation(int nodes, int rails, long seed) {
        this.hosts = FabricModel.hosts(nodes);
        this.rails = rails;
        this.seed = seed;
        this.fabric = new FabricModel(seed);
    }

    /** Leaves some launches a share of their speed; with none they fail. */
    Simulation slow(double share, Predicate<Shot> where) {
        return limit(shot -> where.test(shot) ? share : 1);
    }

    Simulation limit(ToDoubleFunction<Shot> share) {
        fabric.limit(share);
        return this;
    }

    Simulation withOtherTraffic(Predicate<Shot> where) {
        fabric.share(where);
        return this;
    }

    Simulation unproven(Predicate<ScheduledLaunch> where) {
        unproven = where;
        return this;
    }

    Simulation paired(Pairing how) {
        pairing = how;
        return this;
    }

    Simulation sampled(int partners) {
        return paired(new Pairing(partners, Pairing.UNLIMITED, pairing.tolerance()));
    }

    Simulation ofLatency() {
        metric = Metric.LATENCY;
        return this;
    }

    /** Has the adapters report these rates. */
    Simulation reporting(BiFunction<String, Integer, Optional<Double>> byHostAndRail) {
        rates = byHostAndRail;
        return this;
    }

    Simulation withoutRates() {
        return reporting((host, rail) -> Optional.empty());
    }

    /** Tells the sweep of leaves with so many hosts each. */
    Simulation underLeavesOf(int size) {
        topology = (host, device) -> Optional.of("leaf" + leaf(host, size));
        return this;
    }

    static int leaf(String host, int size) {
        return (FabricModel.number(host) - 1) / size + 1;
    }

    /** The launches that enter or leave a leaf, where each leaf has so many hosts. */
    static Predicate<Shot> crosses(int leaf, int size) {
        return shot ->
                (leaf(shot.pair().first(), size) == leaf) != (leaf(shot.pair().second(), size) == leaf);
    }

    Simulation expecting(double gigabits) {
        Bound bound = new Bound(Bound.Kind.ABSOLUTE, gigabits * 1e9 / 8, gigabits + " Gb/s");
        expectations = List.of(new Expectation(null, null, null, null, null, null, bound, null));
        return this;
    }

    FabricModel fabric() {
        return fabric;
    }

    List<Launch> journal() {
        return journal;
    }

    long retests() {
        return journal.stream().filter(launch -> launch.slot().retest()).count();
    }

    Sweep plan() {
        Map<String, List<Device>> devices = new LinkedHashMap<>();
        hosts.forEach(host -> devices.put(
                host,
                IntStream.range(0, rails)
                        .<Device>mapToObj(rail -> MadeUpPorts.infiniBand("mlx5_" + rail, rates.apply(host, rail)))
                        .toList()));
        RailLayout layout = RailLayout.of(PathDefinition.of(PathDefinition.Base.RDMA), devices, topology);
        return new Sweep(
                new SweptCluster(hosts, List.of(layout), (host, device) -> List.of(), List.of(), List.of(), false),
                pairing,
                Optional.empty(),
                metric.equals(Metric.BANDWIDTH),
                false,
                expectations);
    }

    StepConclusion conclusion() {
        return conclusionAfter(Integer.MAX_VALUE);
    }

    /** Resumes what an earlier call has left, and is cut short after so many rounds. */
    StepConclusion conclusionAfter(int rounds) {
        Scheduler scheduler = plan().start(seed, List.copyOf(journal));
        for (int made = 0; made < rounds; made++) {
            Optional<Round> round = scheduler.next();
            if (round.isEmpty()) {
                break;
            }
            List<Launch> launches = play(round.get());
            journal.addAll(launches);
            scheduler.record(launches);
        }
        return scheduler.conclude().orElseThrow();
    }

    /** The errors, once no retest is left. */
    List<Finding> sweep() {
        return conclusion().findings().stream().filter(Finding::isError).toList();
    }

    /** The errors in short: {@code node-slow n3 mlx5_0}. */
    List<String> blame() {
        return inShort(sweep());
    }

    static List<String> inShort(List<Finding> findings) {
        return findings.stream()
                .map(finding -> Stream.of(List.of(finding.code()), finding.hosts(), finding.devices())
                        .flatMap(List::stream)
                        .collect(joining(" ")))
                .toList();
    }

    List<Launch> play(Round round) {
        double start = fabric.seconds();
        List<FabricModel.Outcome> outcomes = fabric.play(round);
        return IntStream.range(0, outcomes.size())
                .mapToObj(place -> launch(round.launches().get(place), outcomes.get(place), start))
                .toList();
    }

    private Launch launch(ScheduledLaunch scheduled, FabricModel.Outcome outcome, double start) {
        boolean works = outcome.share() > 0;
        boolean isRate = metric.higherIsBetter();
        double value = isRate ? FabricModel.SOUND * FabricModel.LINK * outcome.share() : 2e-6 / outcome.share();
        Sample sample = new Sample(
                        new Figure("test", 2, 8L << 20, metric, null),
                        value,
                        new Sample.Printed(value, ""),
                        Sample.Role.PRIMARY)
                .rated(isRate ? 1.0 : null, Level.WIRE);
        Evidence.Traffic foreign = new Evidence.Traffic(
                scheduled.hosts().get(0), scheduled.devices().get(0), Transport.Kind.RDMA, 1, 1);
        Proof proof = works && !unproven.test(scheduled) ? Proof.PROVEN : Proof.UNKNOWN;
        return new Launch(
                new Launch.Slot(
                        "Pairs",
                        "test",
                        new MeasurementKey("rdma", scheduled.hosts(), scheduled.devices(), 2),
                        scheduled.block(),
                        scheduled.retest(),
                        fabric.rounds()),
                "",
                "raw/made-up.log",
                new Launch.Ending(
                        works ? Launch.Outcome.SUCCEEDED : Launch.Outcome.FAILED,
                        Instant.EPOCH.plusMillis(Math.round(start * 1e3)).plus(Duration.ofDays(1)),
                        fabric.seconds() - start,
                        null,
                        false,
                        null),
                new Evidence(proof, "", null, List.of(), List.of(), null)
                        .withOtherTraffic(outcome.otherTraffic() ? List.of(foreign) : List.of()),
                works ? List.of(sample) : List.of(),
                List.of());
    }
}
