package dev.fabricbench.bench.schedule;

import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.StepConclusion;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A schedule under way. It names one round at a time, and learns how that went before it names the next. */
public interface Scheduler {
    /** Empty once all is done, or once more launches would be a waste of money. */
    Optional<Round> next();

    /** Takes the launches of the round that it named last. */
    void record(List<Launch> round);

    /** By path, how many of the planned launches are still to be made. */
    Map<String, Long> launchesLeft();

    /** For a schedule that runs by the clock. */
    default Optional<Duration> timeLeft() {
        return Optional.empty();
    }

    /** The launches of this run that fail the task. */
    List<Launch> failures();

    /** What the launches so far show when taken together, such as a slow node. A run that is cut short asks too. */
    default Optional<StepConclusion> conclude() {
        return Optional.empty();
    }
}
