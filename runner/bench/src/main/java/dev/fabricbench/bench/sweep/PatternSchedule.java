package dev.fabricbench.bench.sweep;

import dev.fabricbench.bench.results.Expectation;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.Schedule;
import dev.fabricbench.bench.schedule.Scheduler;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a traffic pattern on all rails at once, with other partners in each block. */
public record PatternSchedule(
        SweptCluster cluster, TrafficPattern pattern, int blocks, boolean oneWay, List<Expectation> expectations)
        implements Schedule {
    /** Enough for a median to pass over one dip. */
    public static final int USUAL_BLOCKS = 3;

    public PatternSchedule {
        if (pattern == TrafficPattern.INCAST && (!oneWay || cluster.hosts().size() < 3)) {
            throw ProblemException.failed("pattern: incast needs three hosts or more, and a tool that sends"
                    + " one way, such as ucx_perftest, perftest or iperf3.");
        }
    }

    @Override
    public Stream<Round> rounds(long seed) {
        Random random = new Random(seed);
        return IntStream.rangeClosed(1, blocks)
                .boxed()
                .flatMap(block -> cluster.layouts().stream().flatMap(layout -> rounds(layout, block, random)));
    }

    private Stream<Round> rounds(RailLayout layout, int block, Random random) {
        return pattern.rounds(layout.rails().get(0), block, oneWay, random).stream()
                .flatMap(pairs -> layout.groups(Pairing.UNLIMITED).stream().map(rails -> new Turn(rails, pairs)))
                .map(turn -> turn.launches(cluster, block, (rail, pair) -> true))
                .filter(launches -> !launches.isEmpty())
                .map(Round::new);
    }

    @Override
    public Scheduler start(long seed, Iterable<Launch> earlier) {
        return new PatternScheduler(this, rounds(seed), earlier);
    }

    @Override
    public boolean isSweep() {
        return true;
    }
}
