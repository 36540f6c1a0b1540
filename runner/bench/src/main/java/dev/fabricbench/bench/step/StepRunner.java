package dev.fabricbench.bench.step;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.launch.Timeouts;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.analysis.StepResults;
import dev.fabricbench.bench.results.store.Recorder;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.Schedule;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.UnreachableException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Works through a benchmark's schedule, and has each round on disk before the next begins. */
public final class StepRunner {
    private final Benchmark benchmark;
    private final Recorder recorder;
    private final ProgressListener listener;
    private final Cancellation cancellation;
    private final Step step;
    private final RoundRunner runner;
    private final List<Launch> made = new ArrayList<>();
    private final Set<Launch.Slot> settled = new HashSet<>();
    private Predicate<ScheduledLaunch> futile = scheduled -> false;

    /**
     * What a step came to.
     *
     * @param failures the launches of this run that fail the task
     * @param skipped how many launches were not made, because of those
     */
    public record Summary(Step step, StepResults results, List<Launch> failures, int skipped) {}

    public StepRunner(Benchmark benchmark, Recorder recorder, ProgressListener listener, Cancellation cancellation) {
        this(benchmark, recorder, listener, Timeouts.USUAL, cancellation);
    }

    public StepRunner(
            Benchmark benchmark,
            Recorder recorder,
            ProgressListener listener,
            Timeouts timeouts,
            Cancellation cancellation) {
        this.benchmark = benchmark;
        this.recorder = recorder;
        this.listener = listener;
        this.cancellation = cancellation;
        recorder.describe(benchmark.cluster().describe());
        this.step = recorder.begin(benchmark.step());
        this.runner = new RoundRunner(benchmark, step, recorder, listener, timeouts, cancellation);
        recorder.launches(step).stream()
                .filter(Launch::succeeded)
                .forEach(launch -> settled.add(launch.slot().inRound(0)));
    }

    public Summary run() {
        try (runner) {
            return runSchedule();
        }
    }

    private Summary runSchedule() {
        Schedule schedule = benchmark.schedule();
        List<Round> planned = schedule.rounds(step.seed());
        List<Round> rounds = planned;
        benchmark.clearForLaunch(cancellation).forEach(recorder::observe);
        listener.say(opening(open(rounds)));
        schedule.estimate(
                        planned.stream().filter(round -> !open(round).isEmpty()).toList())
                .ifPresent(listener::say);
        do {
            play(rounds);
            // A launch that seemed futile may no longer be, after a follow-up.
            rounds = Stream.concat(schedule.followUp(recorder.launches(step)).stream(), planned.stream())
                    .toList();
        } while (open(rounds) > 0 && !schedule.givesUp(made));
        List<Finding> conclusions = schedule.conclusions(recorder.launches(step));
        conclusions.forEach(recorder::observe);
        // In a sweep a failed launch is a result, unless there is no other.
        List<Launch> failures =
                schedule.isSweep() && recorder.launches(step).stream().anyMatch(Launch::succeeded)
                        ? List.of()
                        : made.stream().filter(Launch::failed).toList();
        return new Summary(step, recorder.results(step).with(conclusions), failures, open(rounds));
    }

    private String opening(int launches) {
        return step.name() + ": " + launches + (launches == 1 ? " launch" : " launches") + " of " + step.tool() + " on "
                + benchmark.paths().stream()
                        .map(path -> path.name() + " (" + String.join(", ", path.deviceNames(step.hosts())) + ")")
                        .collect(joining(", "))
                + "; seed " + step.seed();
    }

    private void play(List<Round> rounds) {
        Progress progress = new Progress(
                step.name(),
                rounds.stream()
                        .flatMap(round -> open(round).stream())
                        .map(scheduled -> scheduled.path().name())
                        .toList());
        for (Round round : rounds) {
            cancellation.throwIfCancelled();
            if (benchmark.schedule().givesUp(made)) {
                return;
            }
            if (open(round).isEmpty()) {
                continue;
            }
            List<Launch> launches = runner.run(new Round(open(round)));
            recorder.record(launches);
            made.addAll(launches);
            futile = benchmark.schedule().futile(made);
            launches.forEach(launch -> settled.add(launch.slot().inRound(0)));
            cancellation.throwIfCancelled();
            if (step.sweep()) {
                listener.say(progress.finishedRound(launches));
            } else {
                launches.forEach(launch -> listener.say(progress.finished(launch)));
            }
            Optional<UnreachableException> lost = runner.lost();
            if (lost.isPresent() && !step.sweep()) {
                throw lost.get();
            }
        }
    }

    private int open(List<Round> rounds) {
        return rounds.stream().mapToInt(round -> open(round).size()).sum();
    }

    private List<ScheduledLaunch> open(Round round) {
        return round.trials().stream()
                .filter(scheduled -> !settled.contains(runner.slot(scheduled)) && !futile.test(scheduled))
                .toList();
    }
}
