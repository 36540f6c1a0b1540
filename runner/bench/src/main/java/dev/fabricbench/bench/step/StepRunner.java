package dev.fabricbench.bench.step;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.launch.Timeouts;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.analysis.StepResults;
import dev.fabricbench.bench.results.store.Recorder;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.Scheduler;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.List;
import java.util.Optional;

/** Works through a benchmark's schedule, and has each round on disk before the next begins. */
public final class StepRunner {
    private final Benchmark benchmark;
    private final Recorder recorder;
    private final ProgressListener listener;
    private final Timeouts timeouts;
    private final Cancellation cancellation;
    private final Step step;
    private final PortFaults ports = new PortFaults();

    /**
     * What a step came to.
     *
     * @param failures the launches of this run that fail the task
     * @param skipped how many launches were not made, because of those
     */
    public record Summary(Step step, StepResults results, List<Launch> failures, long skipped) {}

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
        this.timeouts = timeouts;
        this.cancellation = cancellation;
        recorder.describe(benchmark.cluster().describe());
        this.step = recorder.begin(benchmark.step());
    }

    public Summary run() {
        List<Launch> earlier = recorder.launches(step);
        Scheduler scheduler = benchmark.schedule().start(step.seed(), earlier);
        earlier.forEach(ports::enter);
        benchmark.clearForLaunch(cancellation).forEach(recorder::observe);
        listener.say(opening(scheduler));
        if (earlier.isEmpty()) {
            benchmark.estimate().ifPresent(listener::say);
        }
        try (RoundRunner runner = new RoundRunner(benchmark, step, recorder, listener, timeouts, cancellation)) {
            play(scheduler, runner);
        } finally {
            // A run that is cut short still gets the verdict so far.
            conclude(scheduler);
        }
        return new Summary(step, recorder.results(step), scheduler.failures(), launchesLeft(scheduler));
    }

    private void play(Scheduler scheduler, RoundRunner runner) {
        Progress progress = new Progress(step.name(), scheduler.launchesLeft());
        for (Optional<Round> round = scheduler.next(); round.isPresent(); round = scheduler.next()) {
            cancellation.throwIfCancelled();
            listener.starting(round.get());
            List<Launch> launches = runner.run(round.get());
            recorder.record(launches);
            scheduler.record(launches);
            launches.forEach(ports::enter);
            cancellation.throwIfCancelled();
            if (step.sweep()) {
                listener.progress(progress.finishedRound(launches, scheduler.launchesLeft(), scheduler.timeLeft()));
            } else {
                progress.finished(launches).forEach(listener::say);
                runner.lost().ifPresent(lost -> {
                    throw lost;
                });
            }
        }
    }

    private void conclude(Scheduler scheduler) {
        List<Finding> faults = ports.findings();
        scheduler
                .conclude()
                .map(conclusion -> conclusion.with(faults))
                .or(() -> faults.isEmpty() ? Optional.empty() : Optional.of(StepConclusion.of(faults)))
                .ifPresent(conclusion -> recorder.conclude(step, conclusion));
    }

    private String opening(Scheduler scheduler) {
        return step.name() + ": "
                + scheduler
                        .timeLeft()
                        .map(Words::roughly)
                        .orElseGet(() -> Words.count(launchesLeft(scheduler), "launch"))
                + " of " + step.tool() + " on "
                + benchmark.paths().stream()
                        .map(path -> path.name() + " (" + String.join(", ", path.deviceNames(step.hosts())) + ")")
                        .collect(joining(", "))
                + "; seed " + step.seed();
    }

    private static long launchesLeft(Scheduler scheduler) {
        return scheduler.launchesLeft().values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }
}
