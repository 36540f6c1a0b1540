package dev.fabricbench.bench.step;

import static java.util.Comparator.comparingDouble;

import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Words;
import java.time.Duration;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** Words a step's launches as they end, with the time that the rest should take. */
final class Progress {
    private final String step;
    private final Map<String, Long> left;
    private final Map<String, DoubleSummaryStatistics> weights = new HashMap<>();
    private final LongSupplier nanoTime;
    private final long started;

    /** Starts the clock for the launches that are still to run, counted by path. */
    Progress(String step, Map<String, Long> left) {
        this(step, left, System::nanoTime);
    }

    Progress(String step, Map<String, Long> left, LongSupplier nanoTime) {
        this.step = step;
        this.left = new HashMap<>(left);
        this.nanoTime = nanoTime;
        this.started = nanoTime.getAsLong();
    }

    /** {@code Large messages 3/12 rdma: 391 Gb/s, proven; 9 launches and about 2 min left}. */
    String finished(Launch launch) {
        note(launch);
        left.computeIfPresent(launch.slot().path(), (path, count) -> Math.max(0, count - 1));
        return Words.plain(
                step + " " + position() + " " + launch.slot().key().label() + ": " + result(launch) + rest());
    }

    /** A line for each launch, but one for all the groups with which a collective is narrowed down. */
    List<String> finished(List<Launch> round) {
        Launch.Slot slot = round.get(0).slot();
        if (!slot.retest()) {
            return round.stream().map(this::finished).toList();
        }
        Launch worst = worst(round, Launch::largestFigure);
        return List.of(Words.plain(step + " on " + Words.count(round.size(), "group") + " of "
                + slot.hosts().size() + ": " + (round.size() > 1 ? "slowest " : "")
                + Words.names(worst.slot().hosts()) + ", " + result(worst, worst.largestFigure())));
    }

    /** {@code All pairs 64/4032 rdma on mlx5_ib0: slowest node3 to node7, 188 Gb/s, proven; ...}. */
    String finishedRound(List<Launch> round, Map<String, Long> launchesLeft, Optional<Duration> timeLeft) {
        left.clear();
        left.putAll(launchesLeft);
        Launch worst = worst(round, Launch::headline);
        Launch.Slot slot = worst.slot();
        if (!slot.retest()) {
            round.forEach(this::note);
        }
        return Words.plain(step + " "
                + (slot.retest() ? "retest" : timeLeft.isPresent() ? "round " + slot.round() : position())
                + " " + slot.path() + " on " + Words.names(slot.devices()) + ": " + (round.size() > 1 ? "slowest " : "")
                + String.join(" to ", slot.hosts()) + ", " + result(worst)
                + timeLeft.map(time -> "; about " + Words.roughly(time) + " left")
                        .orElseGet(() -> slot.retest() ? "" : rest()));
    }

    private static Launch worst(List<Launch> round, Function<Launch, Optional<Sample>> figure) {
        return Collections.min(
                round,
                comparingDouble(launch -> figure.apply(launch)
                        .filter(sample -> launch.succeeded())
                        .map(sample -> sample.metric().speedup(sample.value(), 1))
                        .orElse(0.0)));
    }

    /** The added second stands for the work around a launch, however short that is. */
    private void note(Launch launch) {
        weights.computeIfAbsent(launch.slot().path(), first -> new DoubleSummaryStatistics())
                .accept(launch.ending().seconds() + 1);
    }

    private String position() {
        return done() + "/" + (done() + toDo());
    }

    private long done() {
        return weights.values().stream()
                .mapToLong(DoubleSummaryStatistics::getCount)
                .sum();
    }

    private long toDo() {
        return left.values().stream().mapToLong(Long::longValue).sum();
    }

    private static String result(Launch launch) {
        return result(launch, launch.headline());
    }

    private static String result(Launch launch, Optional<Sample> figure) {
        return launch.succeeded()
                ? figure.map(sample -> new Quantity(sample.value(), sample.unit()) + ", ")
                                .orElse("")
                        + launch.evidence().proof().label()
                : Words.outcome(launch);
    }

    /**
     * By the clock, so that launches side by side and the work between launches count as they are. Paths are weighed
     * by their own launches, since one can take forty times as long as another.
     */
    private String rest() {
        if (toDo() == 0) {
            return "";
        }
        double behind = weights.values().stream()
                .mapToDouble(DoubleSummaryStatistics::getSum)
                .sum();
        double ahead = left.entrySet().stream()
                .mapToDouble(path -> path.getValue()
                        * Optional.ofNullable(weights.get(path.getKey()))
                                .map(DoubleSummaryStatistics::getAverage)
                                .orElse(behind / done()))
                .sum();
        Duration time = Duration.ofNanos(Math.round((nanoTime.getAsLong() - started) * ahead / behind));
        return "; " + Words.count(toDo(), "launch") + " and about " + Words.roughly(time) + " left";
    }
}
