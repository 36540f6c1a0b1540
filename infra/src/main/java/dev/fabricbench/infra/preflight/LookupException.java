package dev.fabricbench.infra.preflight;

import static java.util.Objects.requireNonNullElse;

import com.pulumi.exceptions.RunException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A question that the cloud did not answer. */
public final class LookupException extends RunException {
    private final boolean notFound;

    private LookupException(String subject, String reason, boolean notFound) {
        super("Cannot look up " + subject + ". " + reason);
        this.notFound = notFound;
    }

    public static LookupException because(String subject, String reason) {
        return new LookupException(subject, reason, false);
    }

    /** The cloud answered that there is no such thing. */
    public static LookupException notFound(String subject, String reason) {
        return new LookupException(subject, reason, true);
    }

    /** Waits for an answer, and no longer than {@code patience}. */
    public static <T> T await(String subject, CompletableFuture<T> answer, Duration patience) {
        // The program runs in a fork-join pool, where a future's own get() takes on other tasks and overruns its limit.
        CountDownLatch answered = new CountDownLatch(1);
        Future<?> unused = answer.whenComplete((value, failure) -> answered.countDown());
        try {
            if (!answered.await(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                throw because(subject, "No answer came within " + patience.toSeconds() + " s.");
            }
            return answer.get();
        } catch (ExecutionException failed) {
            Throwable cause = ExceptionUtils.getRootCause(failed);
            throw because(
                    subject,
                    requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName()));
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw because(subject, "The program was interrupted.");
        }
    }

    public boolean isNotFound() {
        return notFound;
    }
}
