package dev.fabricbench.bench.collective;

import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.Schedule;
import dev.fabricbench.bench.schedule.Scheduler;
import dev.fabricbench.bench.schedule.ShuffledBlocks;
import dev.fabricbench.bench.topology.Topology;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A collective's planned launches, and then a search for the nodes that slow or break it.
 *
 * @param missesExpectation judges the planned launches of one path
 */
public record IsolatingSchedule(ShuffledBlocks planned, Topology topology, Predicate<List<Launch>> missesExpectation)
        implements Schedule {
    @Override
    public Stream<Round> rounds(long seed) {
        return planned.rounds(seed);
    }

    /** A resumed run searches anew, as its nodes may have been mended since. */
    @Override
    public Scheduler start(long seed, Iterable<Launch> earlier) {
        IsolatingScheduler scheduler = new IsolatingScheduler(this, planned.start(seed, earlier));
        earlier.forEach(scheduler::resume);
        return scheduler;
    }
}
