package dev.fabricbench.remote.connection;

import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Problems;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Does the same on many hosts at once, but on no more of them than {@code --forks} allows. */
public final class Parallel {
    public static final int DEFAULT_FORKS = 512;

    private static final ThreadLocal<Integer> FORKS = ThreadLocal.withInitial(() -> DEFAULT_FORKS);

    private Parallel() {}

    /** Does work in which every {@link #map}, however deep, takes at most that many items at once. */
    public static <R> R withForks(int forks, Supplier<R> work) {
        int outer = FORKS.get();
        FORKS.set(forks);
        try {
            return work.get();
        } finally {
            FORKS.set(outer);
        }
    }

    /** Waits for all of the work, even if some fails, and reports the problems of all hosts together. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
        Batch<T, R> batch = new Batch<>(List.copyOf(items), work, FORKS.get());
        batch.workThrough();
        CompletableFuture.allOf(batch.results.toArray(CompletableFuture<?>[]::new))
                .exceptionally(failure -> null)
                .join();
        Problems problems = new Problems();
        List<R> results = new ArrayList<>();
        batch.results.forEach(done -> problems.attempt(() -> result(done)).ifPresent(results::add));
        problems.throwIfAny(ProblemException.Category.FAILED);
        return List.copyOf(results);
    }

    public static <T> void forEach(List<T> items, Consumer<T> work) {
        map(items, item -> {
            work.accept(item);
            return item;
        });
    }

    private static <R> R result(CompletableFuture<R> done) {
        try {
            return Background.result(done);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each worker calls in the next while items are left, so work that is quick takes few threads. */
    private static final class Batch<T, R> {
        private final List<T> items;
        private final Function<T, R> work;
        private final int forks;
        private final List<CompletableFuture<R>> results;
        private final AtomicInteger taken = new AtomicInteger();
        private final AtomicInteger workers = new AtomicInteger();

        Batch(List<T> items, Function<T, R> work, int forks) {
            this.items = items;
            this.work = work;
            this.forks = forks;
            this.results = Stream.generate(CompletableFuture<R>::new)
                    .limit(items.size())
                    .toList();
        }

        void workThrough() {
            int workersSoFar = workers.incrementAndGet();
            int place = taken.getAndIncrement();
            if (place + 1 < items.size() && workersSoFar < forks) {
                Background.attempt(() -> {
                    FORKS.set(forks);
                    try {
                        workThrough();
                    } finally {
                        FORKS.remove();
                    }
                });
            }
            for (; place < items.size(); place = taken.getAndIncrement()) {
                try {
                    results.get(place).complete(work.apply(items.get(place)));
                } catch (RuntimeException | Error e) {
                    results.get(place).completeExceptionally(e);
                }
            }
        }
    }
}
