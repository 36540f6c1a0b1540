package dev.fabricbench.engine.executor;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works on many hosts at once. */
final class Forks implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** Applies the work to every item, starting them in order. It returns, or throws, only when all work has ended. */
    <T, R> List<R> map(List<T> items, int width, Function<T, R> work) {
        AtomicInteger next = new AtomicInteger();
        AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
        Runnable worker = () -> {
            for (int index = next.getAndIncrement(); index < items.size(); index = next.getAndIncrement()) {
                results.set(index, work.apply(items.get(index)));
            }
        };
        int workers = Math.min(width, items.size());
        if (workers <= 1) {
            worker.run();
        } else {
            await(IntStream.range(0, workers).mapToObj(unused -> CompletableFuture.runAsync(worker, threads)));
        }
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    private static void await(Stream<CompletableFuture<Void>> workers) {
        try {
            CompletableFuture.allOf(workers.toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
