package dev.fabricbench.bench.step;

import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.groupingBy;

import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Words a step's launches as they end, with the time that the rest should take. */
public final class Progress {
    private final String step;
    private final List<String> pathsLeft;
    private final List<Launch> done = new ArrayList<>();
    private final LongSupplier nanoTime;
    private final long started;

    /** Starts the clock for the launches that are still to run, given by the path of each. */
    public Progress(String step, List<String> paths) {
        this(step, paths, System::nanoTime);
    }

    Progress(String step, List<String> paths, LongSupplier nanoTime) {
        this.step = step;
        this.pathsLeft = new ArrayList<>(paths);
        this.nanoTime = nanoTime;
        this.started = nanoTime.getAsLong();
    }

    /** {@code Large messages 3/12 rdma: 391 Gb/s, proven; 9 launches and about 2 min left}. */
    public synchronized String finished(Launch launch) {
        note(launch);
        return Words.plain(step + " " + position() + " " + launch.slot().path() + ": " + result(launch) + left());
    }

    /** {@code All pairs 64/4032 rdma on mlx5_ib0: slowest node3 to node7, 188 Gb/s, proven; ...}. */
    public synchronized String finishedRound(List<Launch> round) {
        round.forEach(this::note);
        Launch worst = Collections.min(
                round,
                Comparator.comparingDouble(launch -> launch.headline()
                        .filter(sample -> launch.succeeded())
                        .map(sample -> sample.metric().speedup(sample.value(), 1))
                        .orElse(0.0)));
        Launch.Slot slot = worst.slot();
        return Words.plain(step + (slot.retest() ? " retest " : " ") + position() + " "
                + slot.path() + " on " + Words.names(slot.devices()) + ": " + (round.size() > 1 ? "slowest " : "")
                + String.join(" to ", slot.hosts()) + ", " + result(worst) + left());
    }

    private void note(Launch launch) {
        done.add(launch);
        pathsLeft.remove(launch.slot().path());
    }

    private String position() {
        return done.size() + "/" + (done.size() + pathsLeft.size());
    }

    private static String result(Launch launch) {
        return launch.succeeded()
                ? launch.headline()
                                .map(sample -> new Quantity(sample.value(), sample.unit()) + ", ")
                                .orElse("")
                        + launch.evidence().proof().label()
                : Words.outcome(launch);
    }

    /**
     * By the clock, so that launches side by side and the work between launches count as they are. Paths are weighed
     * by their own launches, since one can take forty times as long as another.
     */
    private String left() {
        if (pathsLeft.isEmpty()) {
            return "";
        }
        Map<String, Double> byPath =
                done.stream().collect(groupingBy(launch -> launch.slot().path(), averagingDouble(Progress::weight)));
        double behind = done.stream().mapToDouble(Progress::weight).sum();
        double ahead = pathsLeft.stream()
                .mapToDouble(path -> byPath.getOrDefault(path, behind / done.size()))
                .sum();
        Duration time = Duration.ofNanos(Math.round((nanoTime.getAsLong() - started) * ahead / behind));
        return "; " + pathsLeft.size() + (pathsLeft.size() == 1 ? " launch" : " launches") + " and about "
                + Words.roughly(time) + " left";
    }

    /** The added second stands for the work around a launch, however short that is. */
    private static double weight(Launch launch) {
        return launch.ending().seconds() + 1;
    }
}
