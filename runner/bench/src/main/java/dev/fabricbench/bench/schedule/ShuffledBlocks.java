package dev.fabricbench.bench.schedule;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.results.Launch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One launch of every path in each block, in a random order, so that drift in time favours no path. */
public record ShuffledBlocks(List<NetworkPath> paths, List<String> hosts, int blocks) implements Schedule {
    @Override
    public Stream<Round> rounds(long seed) {
        // Random's sequence is fixed by its specification, so a seed means the same on every JDK.
        Random random = new Random(seed);
        return IntStream.rangeClosed(1, blocks).boxed().flatMap(block -> {
            List<NetworkPath> order = new ArrayList<>(paths);
            Collections.shuffle(order, random);
            return order.stream().map(path -> Round.of(new ScheduledLaunch(path, block, hosts, false)));
        });
    }

    @Override
    public Scheduler start(long seed, Iterable<Launch> earlier) {
        return new FixedRounds(rounds(seed), earlier);
    }
}
