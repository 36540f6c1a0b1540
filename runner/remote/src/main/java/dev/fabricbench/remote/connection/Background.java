package dev.fabricbench.remote.connection;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Moves blocking input and output to other threads, so that a caller can give up on it. */
public final class Background {
    /** A wait without a limit. */
    public static final Duration FOREVER = Duration.ofNanos(Long.MAX_VALUE);

    private static final ExecutorService THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "connection");
        thread.setDaemon(true);
        return thread;
    });

    /** Blocking work without a result. */
    public interface Action {
        void run() throws IOException;
    }

    private Background() {}

    public static <T> CompletableFuture<T> call(Callable<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        THREADS.execute(() -> {
            try {
                result.complete(work.call());
            } catch (Exception | Error e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }

    /** Starts work whose failure needs no report, because it is a farewell or the reading side will notice. */
    public static void attempt(Action action) {
        THREADS.execute(() -> quietly(action));
    }

    /** Does such work on this thread, and says whether it succeeded. */
    public static boolean quietly(Action action) {
        try {
            action.run();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** Waits up to the limit and says whether the work has ended, well or badly. */
    public static boolean finishes(CompletableFuture<?> work, Duration limit, Cancellation cancellation) {
        // Each wait leaves a callback on the work until that ends, so a mere look must not count as one.
        if (work.isDone() || limit.isZero() || limit.isNegative()) {
            return work.isDone();
        }
        CountDownLatch wake = new CountDownLatch(1);
        var unused = work.whenComplete((result, failure) -> wake.countDown());
        Cancellation.Registration registration = cancellation.onCancel(wake::countDown);
        try (registration) {
            if (wake.await(limit.toNanos(), TimeUnit.NANOSECONDS) && !work.isDone()) {
                throw new CancelledException();
            }
            return work.isDone();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
    }

    /** Returns the result of work that has ended, or throws what it threw. */
    public static <T> T result(CompletableFuture<T> work) throws IOException {
        try {
            return work.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
