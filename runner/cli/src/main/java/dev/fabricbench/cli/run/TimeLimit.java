package dev.fabricbench.cli.run;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.slurm.SlurmJob;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Stops a run while its Slurm job still has time for the clean-up and the reports. */
final class TimeLimit {
    private static final Duration MARGIN = Duration.ofMinutes(1);

    /** How often the limit is read again. */
    private static final Duration REVIEW = Duration.ofMinutes(5);

    /** A controller that is slower than this must not use up the margin. */
    private static final Duration ANSWER_WAIT = Duration.ofSeconds(5);

    private final SlurmJob job;
    private final Lifecycle life;
    private final Cancellation runEnded;

    private TimeLimit(SlurmJob job, Lifecycle life, Cancellation runEnded) {
        this.job = job;
        this.life = life;
        this.runEnded = runEnded;
    }

    static void watch(SlurmJob job, Lifecycle life, Cancellation runEnded) {
        job.time().map(TimeLimit::usable).ifPresent(usable -> {
            if (isSpent(usable)) {
                throw ProblemException.cannotStart(
                        "Slurm job " + job.id() + " is about to reach its time limit. Start the runner in a new job.");
            }
            Background.attempt(() -> new TimeLimit(job, life, runEnded).stopAfter(usable));
        });
    }

    private void stopAfter(Duration atFirst) {
        try {
            for (Duration usable = atFirst; !isSpent(usable); ) {
                Duration pause = Collections.min(List.of(usable, REVIEW));
                runEnded.sleep(pause);
                usable = review().orElse(usable.minus(pause));
            }
        } catch (CancelledException e) {
            return;
        }
        life.screen()
                .warn("Slurm job " + job.id() + " is about to reach its time limit, so the run stops here and reports"
                        + " what it has measured. Give the next job a larger --time.");
        life.stop(ExitCode.INCONCLUSIVE);
    }

    /** Empty if Slurm does not answer. */
    private Optional<Duration> review() {
        CompletableFuture<Duration> answer =
                Background.call(() -> job.time().map(TimeLimit::usable).orElse(Background.FOREVER));
        return Background.finishes(answer, ANSWER_WAIT, runEnded) && !answer.isCompletedExceptionally()
                ? Optional.of(answer.join())
                : Optional.empty();
    }

    /** A short job keeps three quarters of its time. */
    private static Duration usable(SlurmJob.Time time) {
        return time.left().minus(Collections.min(List.of(MARGIN, time.limit().dividedBy(4))));
    }

    private static boolean isSpent(Duration usable) {
        return usable.toSeconds() <= 0;
    }
}
