package dev.fabricbench.remote.shell;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.connection.UnreachableException.Retry;
import dev.fabricbench.remote.connection.UnreachableException.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** Repeats an attempt to connect for as long as that can help. */
final class Retries {
    private static final int QUICK_RETRIES = 4;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(3);
    /** A new node installs its authorised key soon after sshd starts, so a later refusal is final. */
    private static final Duration KEY_INSTALLATION = Duration.ofSeconds(60);

    private Retries() {}

    static <T> T connect(Supplier<T> attempt, Duration bootWait, Cancellation cancellation) {
        Instant deadline = Instant.now().plus(bootWait);
        Duration pause = FIRST_PAUSE;
        for (int retries = 0; ; retries++) {
            try {
                return attempt.get();
            } catch (UnreachableException e) {
                cancellation.throwIfCancelled();
                if (e.step() == Step.AUTHENTICATION) {
                    deadline = Collections.min(List.of(deadline, Instant.now().plus(KEY_INSTALLATION)));
                }
                boolean booting = e.retry() != Retry.NEVER && Instant.now().isBefore(deadline);
                if (!booting && !(e.retry() == Retry.SOON && retries < QUICK_RETRIES)) {
                    throw e;
                }
            }
            // Hosts behind one bastion should not all come back at the same moment.
            cancellation.sleep(pause.plusMillis(ThreadLocalRandom.current().nextLong(pause.toMillis())));
            pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        }
    }
}
