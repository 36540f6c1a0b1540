package dev.fabricbench.bench.schedule;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.matrix.Combination;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One launch of every combination on every path in each block, in a random order, so that drift favours none. */
public record MatrixBlocks(
        List<NetworkPath> paths, List<String> hosts, List<Combination> combinations, int blocks, Duration timeout)
        implements Schedule {
    /** What a launch costs beside the time for which it sends. */
    private static final Duration START_UP = Duration.ofSeconds(2);

    @Override
    public Stream<Round> rounds(long seed) {
        Random random = new Random(seed);
        return IntStream.rangeClosed(1, blocks).boxed().flatMap(block -> {
            List<ScheduledLaunch> order = new ArrayList<>(block(block));
            Collections.shuffle(order, random);
            return order.stream().map(Round::of);
        });
    }

    /** A block's launches, in the order of the paths and of the matrix. Fewer nodes are the first ones. */
    public List<ScheduledLaunch> block(int block) {
        return paths.stream()
                .flatMap(path -> combinations.stream()
                        .map(combination -> new ScheduledLaunch(
                                path,
                                block,
                                hosts.subList(0, combination.nodes().orElse(hosts.size())),
                                false,
                                Map.of(),
                                combination)))
                .toList();
    }

    @Override
    public Scheduler start(long seed, Iterable<Launch> earlier) {
        return new MatrixScheduler(rounds(seed).map(round -> round.launches().get(0)), earlier);
    }

    @Override
    public Optional<String> estimate(Duration traffic) {
        int launches = combinations.size() * paths.size() * blocks;
        Duration each = traffic.plus(START_UP);
        return Optional.of(Words.count(combinations.size(), "combination") + " on " + Words.count(paths.size(), "path")
                + ", " + Words.count(blocks, "time") + " each: " + Words.count(launches, "launch") + ". They take "
                + Words.roughly(each.multipliedBy(launches)) + " if one takes " + Words.roughly(each) + ", and at most "
                + Words.roughly(timeout.multipliedBy(launches)) + " by the timeout.");
    }
}
