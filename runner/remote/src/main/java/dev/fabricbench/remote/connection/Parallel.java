package dev.fabricbench.remote.connection;

import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Problems;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** Does the same on many hosts at once. */
public final class Parallel {
    private Parallel() {}

    /** Waits for all of the work, even if some fails, and reports the problems of all hosts together. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
        List<CompletableFuture<R>> running = items.stream()
                .map(item -> Background.call(() -> work.apply(item)))
                .toList();
        CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new))
                .exceptionally(failure -> null)
                .join();
        Problems problems = new Problems();
        List<R> results = new ArrayList<>();
        running.forEach(done -> problems.attempt(() -> result(done)).ifPresent(results::add));
        problems.throwIfAny(ProblemException.Category.TASK_FAILED);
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
}
