package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.MadeUpPorts;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.results.Bound;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A made-up cluster of 400 Gb/s rails, swept by the real schedule and diagnosis. */
final class Simulation {
    private static final double LINK = 400e9 / 8;
    private static final double DIP_CHANCE = 0.005;

    private final List<String> hosts;
    private final List<Rail> rails;
    private final List<Effect> effects = new ArrayList<>();
    private final long seed;
    private final Random random;
    private Pairing pairing = Pairing.ALL;
    private boolean oneWay = true;
    private Metric metric = Metric.BANDWIDTH;
    private Optional<Bound> bound = Optional.empty();
    private int retests;

    /** One launch; the turn counts a rail's rounds, and is -1 for a retest. */
    record Shot(Pair pair, int rail, int turn) {
        boolean involves(String... names) {
            return Stream.of(names).allMatch(name -> name.equals(pair.first()) || name.equals(pair.second()));
        }

        boolean alone() {
            return turn < 0;
        }
    }

    private record Effect(double share, Predicate<Shot> where) {}

    Simulation(int nodes, int railCount, long seed) {
        this.hosts = hosts(nodes);
        this.rails = IntStream.range(0, railCount).mapToObj(this::rail).toList();
        this.seed = seed;
        this.random = new Random(seed);
    }

    static List<String> hosts(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(number -> "n" + number).toList();
    }

    /** Leaves some launches a share of their speed; with none they fail. */
    Simulation slow(double share, Predicate<Shot> where) {
        effects.add(new Effect(share, where));
        return this;
    }

    Simulation sampled(int partners) {
        pairing = new Pairing(partners, Pairing.UNLIMITED, pairing.tolerance());
        return this;
    }

    Simulation ofLatency() {
        oneWay = false;
        metric = Metric.LATENCY;
        return this;
    }

    Simulation expecting(double gigabits) {
        bound = Optional.of(new Bound(Bound.Kind.ABSOLUTE, gigabits * 1e9 / 8, gigabits + " Gb/s"));
        return this;
    }

    int retests() {
        return retests;
    }

    /** The errors, once no retest is left. */
    List<Finding> sweep() {
        Criterion criterion = new Criterion(new Figure("test", 2, 8L << 20, metric, null), Optional.of(1.0), bound);
        List<SweepAnalysis.Sheet> sheets = IntStream.range(0, rails.size())
                .mapToObj(rail -> new SweepAnalysis.Sheet(rails.get(rail), criterion, screen(rail)))
                .toList();
        while (true) {
            SweepAnalysis diagnosis = SweepAnalysis.of(sheets, pairing.tolerance(), oneWay);
            if (diagnosis.retests().isEmpty()) {
                return diagnosis.findings().stream().filter(Finding::isError).toList();
            }
            for (Retest retest : diagnosis.retests()) {
                int rail = rails.indexOf(retest.rail());
                sheets.get(rail).readings().add(measure(new Shot(retest.pair(), rail, -1)));
                retests++;
            }
        }
    }

    /** The errors in short: {@code node-slow n3 mlx5_0}. */
    List<String> blame() {
        return sweep().stream()
                .map(finding -> Stream.of(List.of(finding.code()), finding.hosts(), finding.devices())
                        .flatMap(List::stream)
                        .collect(joining(" ")))
                .toList();
    }

    private List<Reading> screen(int rail) {
        List<List<Pair>> rounds = Tournament.rounds(hosts, pairing, oneWay, seed + rail);
        List<Reading> readings = new ArrayList<>();
        for (int turn = 0; turn < rounds.size(); turn++) {
            for (Pair pair : rounds.get(turn)) {
                readings.add(measure(new Shot(pair, rail, turn)));
            }
        }
        return readings;
    }

    /** 3% of noise, and now and then a launch that is as slow as a bad node's. */
    private Reading measure(Shot shot) {
        double share = (1 + 0.03 * random.nextGaussian()) * (random.nextDouble() < DIP_CHANCE ? 0.5 : 1);
        for (Effect effect : effects) {
            share *= effect.where().test(shot) ? effect.share() : 1;
        }
        double sound = metric.equals(Metric.LATENCY) ? 1 / 2e-6 : 0.94 * LINK;
        return new Reading(shot.pair(), sound * share, shot.alone(), true, "raw/made-up.log");
    }

    private Rail rail(int number) {
        List<Device> port = List.of(MadeUpPorts.infiniBand("mlx5_" + number, Optional.of(LINK)));
        NetworkPath path = new NetworkPath(
                PathDefinition.of(PathDefinition.Base.RDMA), hosts.stream().collect(toMap(host -> host, host -> port)));
        return new Rail(path, hosts, Map.of());
    }
}
