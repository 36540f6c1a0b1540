package dev.fabricbench.bench.results.statistics;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Interval;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The intervals' promises, held against seeded draws from skewed distributions. */
class SimulationTest {
    private static final int TRIALS = 1000;

    /** Each has a median of 1. */
    enum Noise {
        LOG_NORMAL(random -> Math.exp(0.5 * random.nextGaussian())),
        EXPONENTIAL(random -> random.nextExponential() / Math.log(2)),
        /** Tight, but one launch in ten is three times as slow. */
        STRAGGLERS(random -> random.nextDouble() < 0.1 ? 3 : 0.95 + 0.09 * random.nextDouble());

        private final ToDoubleFunction<SplittableRandom> draw;

        Noise(ToDoubleFunction<SplittableRandom> draw) {
            this.draw = draw;
        }
    }

    static Stream<Arguments> cases() {
        return Stream.of(Noise.values())
                .flatMap(noise -> Stream.of(6, 10).map(launches -> Arguments.of(noise, launches)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theMediansIntervalCovers(Noise noise, int launches) {
        double coverage = share(
                random -> Medians.interval(launches(noise, 1, launches, random).values())
                        .orElseThrow()
                        .contains(1));

        assertThat(coverage).isGreaterThanOrEqualTo(0.93);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theSpeedupsIntervalCovers(Noise noise, int launches) {
        double coverage = share(random -> BlockBootstrap.ratio(
                        launches(noise, 4, launches, random),
                        launches(Noise.LOG_NORMAL, 1, launches, random),
                        random.nextLong())
                .orElseThrow()
                .contains(4));

        assertThat(coverage).isGreaterThanOrEqualTo(0.93);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aPathIsSeldomCalledDifferentFromItself(Noise noise, int launches) {
        double different = share(random -> !BlockBootstrap.ratio(
                        launches(noise, 1, launches, random), launches(noise, 1, launches, random), random.nextLong())
                .orElseThrow()
                .contains(1));

        assertThat(different).isLessThanOrEqualTo(0.07);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void anUnchangedRunIsSeldomCalledWorse(Noise noise, int launches) {
        double worse = share(random -> Shift.between(
                                List.copyOf(launches(noise, 1, launches, random).values()),
                                List.copyOf(launches(noise, 1, launches, random).values()))
                        .ratios(0.05)
                        .low()
                > 1);

        assertThat(worse).isLessThanOrEqualTo(0.07);
    }

    @Test
    void driftThatBothPathsShareCancels() {
        Map<Integer, Double> drifting = launches(Noise.LOG_NORMAL, 1, 10, new SplittableRandom(1));
        Map<Integer, Double> doubled = new TreeMap<>(drifting);
        doubled.replaceAll((block, value) -> 2 * value);

        assertThat(BlockBootstrap.ratio(doubled, drifting, 1)).contains(new Interval(2, 2));
    }

    @Test
    void aBlockWhoseLaunchFailedIsLeftOut() {
        Map<Integer, Double> all = IntStream.rangeClosed(1, 7).boxed().collect(toMap(block -> block, block -> 1.0));
        Map<Integer, Double> most = IntStream.rangeClosed(2, 7).boxed().collect(toMap(block -> block, block -> 4.0));

        assertThat(BlockBootstrap.ratio(most, all, 1)).contains(new Interval(4, 4));
    }

    @Test
    void intervalsAreTheTextbookOrderStatistics() {
        assertThat(Medians.interval(upTo(5))).isEmpty();
        assertThat(Medians.interval(upTo(6))).contains(new Interval(1, 6));
        assertThat(Medians.interval(upTo(10))).contains(new Interval(2, 9));
        assertThat(Medians.interval(upTo(20))).contains(new Interval(6, 15));
    }

    private static List<Double> upTo(int count) {
        return IntStream.rangeClosed(1, count).asDoubleStream().boxed().toList();
    }

    private static Map<Integer, Double> launches(Noise noise, double median, int count, SplittableRandom random) {
        return IntStream.rangeClosed(1, count)
                .boxed()
                .collect(toMap(block -> block, block -> median * noise.draw.applyAsDouble(random)));
    }

    private static double share(Predicate<SplittableRandom> scheduled) {
        SplittableRandom random = new SplittableRandom(2026);
        return IntStream.range(0, TRIALS)
                        .filter(count -> scheduled.test(random))
                        .count()
                / (double) TRIALS;
    }
}
