package dev.fabricbench.remote.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelTest {
    private static final List<Integer> ITEMS = IntStream.range(0, 40).boxed().toList();

    @Test
    void worksOnAsManyItemsAtOnceAsThereAreForksAndNoMore() {
        CyclicBarrier four = new CyclicBarrier(4);
        Set<Thread> workers = ConcurrentHashMap.newKeySet();

        List<Integer> squares = Parallel.withForks(
                4,
                () -> Parallel.map(ITEMS, item -> {
                    workers.add(Thread.currentThread());
                    assertThatCode(() -> four.await(1, TimeUnit.MINUTES)).doesNotThrowAnyException();
                    return item * item;
                }));

        assertThat(workers).hasSize(4);
        assertThat(squares).isEqualTo(ITEMS.stream().map(item -> item * item).toList());
    }

    @Test
    void oneForkHoldsAtEveryDepth() {
        Set<Thread> workers = ConcurrentHashMap.newKeySet();

        Parallel.withForks(
                1,
                () -> Parallel.map(ITEMS, outer -> Parallel.map(ITEMS, inner -> workers.add(Thread.currentThread()))));

        assertThat(workers).containsExactly(Thread.currentThread());
    }

    @Test
    void reportsTheProblemsOfAllItemsTogether() {
        assertThatThrownBy(() -> Parallel.withForks(
                        1,
                        () -> Parallel.map(List.of("a", "b"), host -> {
                            throw ProblemException.failed(host + " is odd");
                        })))
                .hasMessage("a is odd\nb is odd");
    }

    @Test
    void lookingAtWorkLeavesNothingOnIt() {
        CompletableFuture<String> work = new CompletableFuture<>();

        ITEMS.forEach(look -> assertThat(Background.finishes(work, Duration.ZERO, new Cancellation()))
                .isFalse());

        assertThat(work.getNumberOfDependents()).isZero();
    }
}
