package dev.fabricbench.bench.schedule;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Decides what a step launches and when. It is a function of the seed and the launches, so a run can be resumed. */
public interface Schedule {
    /** The rounds that are known from the start. */
    List<Round> rounds(long seed);

    /** Whether more launches would be a waste of money, after these of the present run. */
    boolean givesUp(List<Launch> launches);

    /** What to tell the user of the work ahead, before any of it is paid for. */
    default Optional<String> estimate(List<Round> rounds) {
        return Optional.empty();
    }

    /** The launches that are not worth making after these launches of the present run, such as a dead host's. */
    default Predicate<ScheduledLaunch> futile(List<Launch> launches) {
        return scheduled -> false;
    }

    /** More rounds in the light of all launches so far. It is asked until it names none that is still to be made. */
    default List<Round> followUp(List<Launch> launches) {
        return List.of();
    }

    /** What the launches show when taken together, such as a slow node. */
    default List<Finding> conclusions(List<Launch> launches) {
        return List.of();
    }

    /** Whether it measures pairs of hosts, so that a failed launch or a lost host is a result and fails no task. */
    default boolean isSweep() {
        return false;
    }
}
