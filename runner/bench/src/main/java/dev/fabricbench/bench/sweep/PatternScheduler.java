package dev.fabricbench.bench.sweep;

import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.Scheduler;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A traffic pattern under way. A round counts only as a whole, so a resumed run repeats all of one that fell short. */
final class PatternScheduler implements Scheduler {
    private final PatternSchedule schedule;
    private final Deque<Round> left = new ArrayDeque<>();
    private final List<List<Launch>> made = new ArrayList<>();
    private final List<Launch> failures = new ArrayList<>();

    PatternScheduler(PatternSchedule schedule, Stream<Round> rounds, Iterable<Launch> earlier) {
        this.schedule = schedule;
        Map<Integer, List<Launch>> byRound = new TreeMap<>();
        earlier.forEach(launch -> byRound.computeIfAbsent(launch.slot().round(), first -> new ArrayList<>())
                .add(launch));
        rounds.forEach(round -> byRound.values().stream()
                .filter(launches -> launches.size() == round.launches().size()
                        && launches.stream().allMatch(Launch::succeeded)
                        && round.launches().get(0).fills(launches.get(0).slot()))
                .findFirst()
                .ifPresentOrElse(made::add, () -> left.add(round)));
    }

    /** Without all its launches a pattern is a lighter load than was asked for, so one failure ends it. */
    @Override
    public Optional<Round> next() {
        return failures.isEmpty() ? Optional.ofNullable(left.peek()) : Optional.empty();
    }

    @Override
    public void record(List<Launch> round) {
        round.stream().filter(Launch::failed).forEach(failures::add);
        if (round.stream().allMatch(Launch::succeeded)) {
            made.add(round);
            left.remove();
        }
    }

    @Override
    public Map<String, Long> launchesLeft() {
        return Round.launchesByPath(left);
    }

    @Override
    public List<Launch> failures() {
        return List.copyOf(failures);
    }

    @Override
    public Optional<StepConclusion> conclude() {
        return Optional.of(new PatternJudge(schedule, made).conclude(left.isEmpty()));
    }
}
