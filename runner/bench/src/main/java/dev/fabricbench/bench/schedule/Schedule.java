package dev.fabricbench.bench.schedule;

import dev.fabricbench.bench.results.Launch;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides what a step launches and when. It is a function of the seed and the launches, so a run can be resumed. */
public interface Schedule {
    /** The rounds that are known from the start, made only as they are asked for. */
    Stream<Round> rounds(long seed);

    /**
     * Begins to work through the schedule.
     *
     * @param earlier the launches of the run that is resumed, to be read once
     */
    Scheduler start(long seed, Iterable<Launch> earlier);

    /** What to tell the user of the work ahead before any of it is paid for, given how long one launch sends data. */
    default Optional<String> estimate(Duration traffic) {
        return Optional.empty();
    }

    /** Whether it measures pairs of hosts, so that a failed launch or a lost host is a result and fails no task. */
    default boolean isSweep() {
        return false;
    }
}
