package dev.fabricbench.cli.run;

import dev.fabricbench.bench.results.Words;
import dev.fabricbench.cli.stack.Outputs;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Warns while there is still time to move a stack's deadline. */
final class DeadlineWarning {
    private static final Duration NOTICE = Duration.ofMinutes(20);

    private DeadlineWarning() {}

    static void schedule(Outputs outputs, Lifecycle life) {
        outputs.expires().ifPresent(deadline -> {
            Duration wait = Duration.between(Instant.now(), deadline.minus(NOTICE));
            if (wait.isNegative()) {
                warn(deadline, life);
                return;
            }
            ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
            Future<?> unused = timer.schedule(() -> warn(deadline, life), wait.toSeconds(), TimeUnit.SECONDS);
            life.defer(timer::shutdownNow);
        });
    }

    private static void warn(Instant deadline, Lifecycle life) {
        life.screen()
                .warn("the stack's deadline is near: its nodes stop in "
                        + Words.roughly(Duration.between(Instant.now(), deadline)) + ", at " + deadline
                        + ". For more time, raise its ttl and run `pulumi up`.");
    }
}
