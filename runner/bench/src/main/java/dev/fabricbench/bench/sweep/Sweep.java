package dev.fabricbench.bench.sweep;

import dev.fabricbench.bench.results.Expectation;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.Schedule;
import dev.fabricbench.bench.schedule.Scheduler;
import dev.fabricbench.bench.sweep.isolation.Rail;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Screens pairs side by side on all rails at once, then retests what is in doubt. */
public final class Sweep implements Schedule {
    private final SweptCluster cluster;
    private final SweepDesign design;
    private final boolean gpuMemory;
    private final List<Expectation> expectations;

    /**
     * Plans a sweep.
     *
     * @param launches for each pair, direction and rail; empty to let the size of the cluster decide
     * @param oneWay whether a launch measures only the direction from the first host to the second
     * @param gpuMemory whether its buffers are on GPUs, and the tool can repeat a launch from host memory
     */
    public Sweep(
            SweptCluster cluster,
            Pairing pairing,
            Optional<Integer> launches,
            boolean oneWay,
            boolean gpuMemory,
            List<Expectation> expectations) {
        this.cluster = cluster;
        this.design = new SweepDesign(cluster.hosts(), pairing, launches, oneWay);
        this.gpuMemory = gpuMemory;
        this.expectations = expectations;
    }

    @Override
    public Stream<Round> rounds(long seed) {
        return IntStream.rangeClosed(1, design.blocks())
                .boxed()
                .flatMap(block -> turns(seed, layout -> Pairing.UNLIMITED)
                        .map(turn -> turn.launches(cluster, block, (rail, pair) -> true)))
                .filter(launches -> !launches.isEmpty())
                .map(Round::new);
    }

    @Override
    public Scheduler start(long seed, Iterable<Launch> earlier) {
        SweepScheduler scheduler = new SweepScheduler(this, seed);
        scheduler.resume(earlier);
        return scheduler;
    }

    @Override
    public Optional<String> estimate(Duration traffic) {
        long rounds = 0;
        long widest = 0;
        for (Iterator<Turn> turns = turns(0, layout -> Pairing.UNLIMITED).iterator(); turns.hasNext(); rounds++) {
            widest = Math.max(widest, turns.next().pairs().size());
        }
        return Optional.of(new SweepEstimate(rounds * design.blocks(), widest, cluster, traffic)
                .sentence(design.pairing().duration()));
    }

    @Override
    public boolean isSweep() {
        return true;
    }

    /** One block. The paths take turns, so that a sweep that is cut short has seen something of each. */
    Stream<Turn> turns(long seed, Function<RailLayout, Integer> railsAtOnce) {
        List<List<Rail>> groups = cluster.layouts().stream()
                .flatMap(layout -> layout.groups(railsAtOnce.apply(layout)).stream())
                .toList();
        return design.rounds(cluster.rails().get(0), seed)
                .flatMap(pairs -> groups.stream().map(rails -> new Turn(rails, pairs)));
    }

    SweptCluster cluster() {
        return cluster;
    }

    SweepDesign design() {
        return design;
    }

    boolean gpuMemory() {
        return gpuMemory;
    }

    List<Expectation> expectations() {
        return expectations;
    }
}
