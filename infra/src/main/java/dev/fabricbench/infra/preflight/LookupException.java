package dev.fabricbench.infra.preflight;

import static java.util.Objects.requireNonNullElse;

import com.pulumi.exceptions.RunException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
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
        try {
            return answer.get(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException failed) {
            Throwable cause = ExceptionUtils.getRootCause(failed);
            throw because(
                    subject,
                    requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName()));
        } catch (TimeoutException slow) {
            throw because(subject, "No answer came within " + patience.toSeconds() + " s.");
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw because(subject, "The program was interrupted.");
        }
    }

    public boolean isNotFound() {
        return notFound;
    }
}
