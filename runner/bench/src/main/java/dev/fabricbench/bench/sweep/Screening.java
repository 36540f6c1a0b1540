package dev.fabricbench.bench.sweep;

import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.bench.sweep.isolation.Pair;
import dev.fabricbench.bench.sweep.isolation.Rail;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes through a sweep's planned pairs, as often as was asked or for as long. */
final class Screening {
    /** Launches that were lost through no fault of their pair are made up for in so many passes. */
    private static final int MOST_PASSES = 3;

    private final Sweep sweep;
    private final SweepLog log;
    private final Supplier<Stream<Turn>> plan;
    private final Optional<Duration> duration;
    private Iterator<Turn> turns = Collections.emptyIterator();
    private @Nullable Map<String, Long> left;
    private int block;
    private int passes = 1;
    private boolean idleBlock;

    Screening(Sweep sweep, SweepLog log, Supplier<Stream<Turn>> plan) {
        this.sweep = sweep;
        this.log = log;
        this.plan = plan;
        this.duration = sweep.design().pairing().duration();
    }

    Optional<Round> next() {
        while (!isOver()) {
            if (!turns.hasNext()) {
                block++;
                idleBlock = true;
                turns = duration.isPresent() ? shuffled() : plan.get().iterator();
                continue;
            }
            List<ScheduledLaunch> launches = turns.next().launches(sweep.cluster(), block, this::isOpen);
            if (!launches.isEmpty()) {
                idleBlock = false;
                return Optional.of(new Round(launches));
            }
        }
        return Optional.empty();
    }

    /** In a fixed order, a fault with a period could keep meeting the same pair, and pass for a slow link. */
    private Iterator<Turn> shuffled() {
        List<Turn> order = new ArrayList<>(plan.get().toList());
        Collections.shuffle(order, new Random(new SplittableRandom(block).nextLong()));
        return order.iterator();
    }

    /** Once the retests are over: the pairs that were spared, or lost, and can be measured after all. */
    Optional<Round> catchUp() {
        if (duration.isPresent() || passes++ >= MOST_PASSES) {
            return Optional.empty();
        }
        startAgain();
        return next();
    }

    void startAgain() {
        block = 0;
        idleBlock = false;
        turns = Collections.emptyIterator();
        left = null;
    }

    void count(List<Launch> round) {
        Map<String, Long> known = left;
        if (known != null) {
            round.stream()
                    .filter(launch -> !launch.slot().retest())
                    .forEach(launch -> known.computeIfPresent(
                            launch.slot().path(), (path, count) -> count == 1 ? null : count - 1));
        }
    }

    Map<String, Long> launchesLeft() {
        if (left == null) {
            Map<String, Long> counts = new HashMap<>();
            int blocks = duration.isPresent() ? 0 : sweep.design().blocks();
            plan.get()
                    .forEach(turn -> turn.rails()
                            .forEach(rail -> turn.pairs().stream()
                                    .filter(pair -> rail.joins(pair) && log.screenings(rail, pair) < blocks)
                                    .forEach(pair -> counts.merge(
                                            rail.path().name(),
                                            (long) blocks - log.screenings(rail, pair),
                                            Long::sum))));
            left = counts;
        }
        return Map.copyOf(left);
    }

    Optional<Duration> timeLeft() {
        return duration.map(time -> time.minus(log.underLoad())).filter(time -> !time.isNegative());
    }

    /** However short the time, every adapter has its partners as in any other sweep. */
    private boolean isOver() {
        if (duration.isEmpty()) {
            return !turns.hasNext() && block >= sweep.design().blocks();
        }
        boolean nothingWorks = !turns.hasNext() && idleBlock && block > log.mostScreenings();
        return nothingWorks || (timeLeft().isEmpty() && log.hasScreenedEveryEnd());
    }

    private boolean isOpen(Rail rail, Pair pair) {
        return log.screenings(rail, pair) < block && !log.failedEnds().rulesOut(rail, pair, false);
    }
}
