package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.bench.sweep.isolation.Pair;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What becomes of launches on a made-up fabric: 3% of noise, a dip now and then, and the faults that a test adds. */
final class FabricModel {
    static final double LINK = 400e9 / 8;

    /** What a sound pair reaches of its link. */
    static final double SOUND = 0.94;

    private static final double DIP_CHANCE = 0.005;
    private static final double TRAFFIC_SECONDS = 0.5;
    private static final double PAUSE_SECONDS = 0.3;

    private final List<ToDoubleFunction<Shot>> effects = new ArrayList<>();
    private final Random random;
    private Predicate<Shot> busy = shot -> false;
    private double seconds;
    private int rounds;

    /** One launch, and what runs beside it. */
    record Shot(Pair pair, int rail, boolean retest, int round, double seconds, Crowd crowd) {
        boolean involves(String... names) {
            return Stream.of(names).allMatch(pair::holds);
        }

        List<Pair> pairsOnRail() {
            return crowd.byRail().get(rail);
        }

        int railsAtOnce() {
            return crowd.bySender().get(pair.first()).intValue();
        }
    }

    record Crowd(Map<Integer, List<Pair>> byRail, Map<String, Long> bySender) {}

    /** The share of a sound pair's speed that a launch has; with none it fails. */
    record Outcome(double share, boolean otherTraffic) {}

    FabricModel(long seed) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
    }

    static List<String> hosts(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(number -> "n" + number).toList();
    }

    static int number(String name) {
        return Integer.parseInt(StringUtils.getDigits(StringUtils.substringAfterLast("_" + name, "_")));
    }

    /** What a launch reaches that runs until it has sent its bytes, at a share of its speed that changes with the time. */
    static double shareOfFixedSize(Shot shot, DoubleUnaryOperator shareAt) {
        double step = 0.01;
        double taken = 0;
        for (double sent = 0; sent < TRAFFIC_SECONDS; taken += step) {
            sent += step * shareAt.applyAsDouble(shot.seconds() + taken);
        }
        return TRAFFIC_SECONDS / taken;
    }

    void limit(ToDoubleFunction<Shot> share) {
        effects.add(share);
    }

    /** Lets someone else take half of the links of some launches. */
    void share(Predicate<Shot> where) {
        busy = busy.or(where);
        limit(shot -> where.test(shot) ? 0.5 : 1);
    }

    double seconds() {
        return seconds;
    }

    int rounds() {
        return rounds;
    }

    /** The outcomes of a round, in its order. The clock goes on by its slowest launch. */
    List<Outcome> play(Round round) {
        Crowd crowd = new Crowd(
                round.launches().stream().collect(groupingBy(FabricModel::rail, mapping(FabricModel::pair, toList()))),
                round.launches().stream()
                        .collect(groupingBy(launch -> pair(launch).first(), counting())));
        List<Outcome> outcomes = round.launches().stream()
                .map(launch -> new Shot(pair(launch), rail(launch), launch.retest(), rounds, seconds, crowd))
                .map(this::measure)
                .toList();
        double slowest = outcomes.stream().mapToDouble(Outcome::share).min().orElseThrow();
        seconds += PAUSE_SECONDS + TRAFFIC_SECONDS / Math.max(0.1, slowest);
        rounds++;
        return outcomes;
    }

    private Outcome measure(Shot shot) {
        double share = (1 + 0.03 * random.nextGaussian()) * (random.nextDouble() < DIP_CHANCE ? 0.5 : 1);
        for (ToDoubleFunction<Shot> effect : effects) {
            share *= effect.applyAsDouble(shot);
        }
        return new Outcome(share, busy.test(shot));
    }

    /** The model's hosts are n1, n2 and so on, whatever a cluster calls them. */
    private static Pair pair(ScheduledLaunch launch) {
        return new Pair(
                shortName(launch.hosts().get(0)), shortName(launch.hosts().get(1)));
    }

    static String shortName(String host) {
        return host.replace("node", "n");
    }

    private static int rail(ScheduledLaunch launch) {
        return number(launch.devices().get(0));
    }
}
