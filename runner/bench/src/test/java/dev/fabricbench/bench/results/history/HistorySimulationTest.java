package dev.fabricbench.bench.results.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.MeasuredFigure;
import dev.fabricbench.bench.results.MeasurementKey;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Histories of 30 nights with known truth. docs/development/simulations.md has the table that this prints. */
class HistorySimulationTest {
    private static final int NIGHTS = 30;
    private static final int HISTORIES = 400;

    private final Random random = new Random(16);

    @ParameterizedTest
    @CsvSource({"0.01, 1, 0", "0.03, 1, 0", "0.05, 1, 0", "0.03, 1, 0.05", "0.03, 8, 0.05"})
    void seldomRaisesAFalseAlarm(double noise, int figures, double badNights) {
        double alarms =
                share(() -> history(night -> 1, noise, figures, badNights).verdict() == Verdict.REJECT);

        System.out.printf(
                "noise %s, %d figures, bad nights %s: false alarms %.3f%n", noise, figures, badNights, alarms);
        assertThat(alarms).isLessThanOrEqualTo(0.05);
    }

    @ParameterizedTest
    @CsvSource({
        "0.01, 1, 0, 19",
        "0.03, 1, 0, 19",
        "0.05, 1, 0, 19",
        "0.03, 1, 0.05, 19",
        "0.03, 8, 0, 19",
        "0.03, 1, 0, 8",
        "0.03, 1, 0, 0"
    })
    void findsALossOfFifteenPercentOverTenNights(double noise, int figures, double badNights, int start) {
        IntToDoubleFunction level = night -> 1 - 0.015 * Math.max(0, Math.min(10, night - start));

        double found = share(() -> history(level, noise, figures, badNights)
                .figures()
                .get(0)
                .course()
                .isWorse());

        System.out.printf(
                "noise %s, %d figures, bad nights %s, from night %d: found %.3f%n",
                noise, figures, badNights, start, found);
        assertThat(found).isGreaterThanOrEqualTo(0.9);
    }

    @Test
    void tellsADriftFromAStepAndSaysSinceWhen() {
        double steps = share(() -> isFound(night -> night < 20 ? 1 : 0.85, FigureHistory.Course.STEPPED, 0));
        double drifts =
                share(() -> isFound(night -> 1 - 0.015 * Math.max(0, night - 19), FigureHistory.Course.DRIFTED, 3));

        System.out.printf("steps dated to the night %.3f, drifts dated within three nights %.3f%n", steps, drifts);
        assertThat(List.of(steps, drifts)).allMatch(share -> share >= 0.85);
    }

    @Test
    void aLossThatWasMendedIsOverAndALossAfterAGainIsNot() {
        assertThat(history(night -> night >= 15 && night < 26 ? 0.7 : 1, 0.01, 1, 0)
                        .verdict())
                .isEqualTo(Verdict.ACCEPT);
        assertThat(history(night -> night >= 10 && night < 20 ? 1.3 : 1, 0.01, 1, 0)
                        .verdict())
                .isEqualTo(Verdict.REJECT);
    }

    @Test
    void oneBadLastNightIsPointedOutAndTwoAreAStep() {
        FigureHistory one =
                history(night -> night < 29 ? 1 : 0.5, 0.01, 1, 0).figures().get(0);

        assertThat(one.course()).isEqualTo(FigureHistory.Course.STEADY);
        assertThat(one.endsOnAnOutlier(0.05)).isTrue();
        assertThat(history(night -> night < 28 ? 1 : 0.5, 0.01, 1, 0)
                        .figures()
                        .get(0)
                        .course())
                .isEqualTo(FigureHistory.Course.STEPPED);
        assertThat(history(night -> 1, 0, 1, 0).verdict()).isEqualTo(Verdict.ACCEPT);
    }

    private boolean isFound(IntToDoubleFunction level, FigureHistory.Course course, int slack) {
        FigureHistory figure = history(level, 0.02, 1, 0).figures().get(0);
        return figure.course() == course
                && Math.abs(Integer.parseInt(figure.since().orElseThrow().id()) - 20) <= slack;
    }

    /** The first figure follows the level, and is a bandwidth or a latency by chance. A bad night loses 10 to 50%. */
    private History history(IntToDoubleFunction level, double noise, int figures, double badNights) {
        Metric metric = random.nextBoolean() ? Metric.BANDWIDTH : Metric.LATENCY;
        List<RunSnapshot> runs = new ArrayList<>();
        for (int night = 0; night < NIGHTS; night++) {
            double luck = random.nextDouble() < badNights ? 0.5 + 0.4 * random.nextDouble() : 1;
            List<RunSnapshot.Point> points = new ArrayList<>();
            for (int figure = 0; figure < figures; figure++) {
                double speed =
                        (figure == 0 ? level.applyAsDouble(night) : 1) * luck * Math.exp(noise * random.nextGaussian());
                MeasuredFigure subject = new MeasuredFigure(
                        "Step",
                        new MeasurementKey("rdma", List.of(), List.of(), 2),
                        new Figure("test " + figure, 2, null, metric, null));
                points.add(new RunSnapshot.Point(subject, metric.speedup(speed, 1), null, null));
            }
            runs.add(new RunSnapshot(
                    Integer.toString(night),
                    Instant.EPOCH.plus(Duration.ofDays(night)),
                    "",
                    Verdict.ACCEPT,
                    Map.of(),
                    points));
        }
        return History.of(runs, 0.05);
    }

    private static double share(Supplier<Boolean> trial) {
        return (double) Stream.generate(trial)
                        .limit(HISTORIES)
                        .filter(Boolean::booleanValue)
                        .count()
                / HISTORIES;
    }
}
