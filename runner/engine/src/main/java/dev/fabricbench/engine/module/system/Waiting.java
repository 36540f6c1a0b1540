package dev.fabricbench.engine.module.system;

import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.UnreachableException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.ObjectUtils;

/** Repeats a check until it holds or the time is up. */
record Waiting(TaskContext context, Duration limit, Duration pause) {
    static Waiting seconds(TaskContext context, long limit, long pause) {
        return new Waiting(context, Duration.ofSeconds(limit), Duration.ofSeconds(pause));
    }

    /** The check gives what is still in the way, or nothing. So does this method, at the end. */
    Optional<String> until(Supplier<Optional<String>> obstacle) {
        Instant deadline =
                Instant.now().plus(ObjectUtils.min(limit, context.timeout().orElse(limit)));
        while (true) {
            Optional<String> found = obstacle.get();
            Duration left = Duration.between(Instant.now(), deadline);
            if (found.isEmpty() || left.isNegative()) {
                return found;
            }
            context.cancellation().sleep(ObjectUtils.min(pause, left));
        }
    }

    /** As {@link #until}, where a host that does not answer is one more obstacle. Each try logs in afresh. */
    Optional<String> untilAnswering(Supplier<Optional<String>> obstacle) {
        return until(() -> {
            try {
                return obstacle.get();
            } catch (UnreachableException | CommandTimeoutException e) {
                context.connection().reset();
                return Optional.of(String.valueOf(e.getMessage()));
            }
        });
    }

    static long secondsSince(Instant start) {
        return Duration.between(start, Instant.now()).toSeconds();
    }
}
