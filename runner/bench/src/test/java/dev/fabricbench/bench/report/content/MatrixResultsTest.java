package dev.fabricbench.bench.report.content;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.matrix.Combination;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.MeasurementKey;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Unit;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatrixResultsTest {
    private static final Metric RATE = new Metric("rate", new Unit("steps/s"), Metric.Better.HIGHER);
    private static final int RUNS = 1000;

    private final Random random = new Random(16);

    @ParameterizedTest
    @CsvSource({"2,3", "2,6", "2,10", "4,3", "4,6", "12,10"})
    void equalSettingsSeldomSeemToDiffer(int combinations, int launches) {
        long alarms = IntStream.range(0, RUNS)
                .mapToObj(run -> simulate(combinations, launches, 1))
                .filter(ranking -> ranking.entries().stream().skip(1).anyMatch(ranking::isBehind))
                .count();

        // 5%, and twice the standard error of so many runs.
        assertThat(alarms).isLessThanOrEqualTo(64);
    }

    @Test
    void aRealLeadIsFoundAmongMany() {
        long found = IntStream.range(0, RUNS)
                .mapToObj(run -> simulate(12, 10, 1.15))
                .filter(ranking -> ranking.winner()
                        .filter(best -> best.parameters().get("A").equals("0"))
                        .isPresent())
                .count();

        assertThat(found).isGreaterThanOrEqualTo(900);
    }

    @Test
    void theLowestTimeWinsAndItsSettingsCanBePasted() {
        Map<String, String> options = Map.of("args", "solve --block '{block}'", "matrix A", "1 2 3");
        MatrixResults results = MatrixResults.of(
                List.of(
                        entry(
                                Map.of("A", "1", "block", "4", "ranks_per_node", "2"),
                                Metric.TIME,
                                Proof.PROVEN,
                                20,
                                20.1,
                                20.2),
                        entry(
                                Map.of("A", "it's $x", "block", "8", "ranks_per_node", "4"),
                                Metric.TIME,
                                Proof.PROVEN,
                                10,
                                10.1,
                                10.2),
                        entry(Map.of("A", "3"), Metric.TIME, Proof.CONTRADICTED, 1, 1, 1)),
                options);

        MatrixPanel panel = new RankingText(results.rankings().get(0), results.contradicted(), options).panel();

        assertThat(panel.settings())
                .containsExactly("export A='it'\\''s $x'", "# ranks_per_node: 4", "# args: solve --block 8");
        assertThat(panel.notes()).last().asString().contains("took another path: A=3");
    }

    @Test
    void aSettingThatMattersIsDecidedBesideOneThatDoesNot() {
        Ranking ranking = Ranking.of(List.of(List.of(
                        entry(Map.of("A", "1", "B", "1", "C", "1"), RATE, Proof.PROVEN, 99, 100, 101),
                        entry(Map.of("A", "1", "B", "2", "C", "1"), RATE, Proof.PROVEN, 99, 101, 102),
                        entry(Map.of("A", "2", "B", "1", "C", "1"), RATE, Proof.PROVEN, 49, 50, 51),
                        entry(Map.of("A", "2", "B", "2", "C", "1"), RATE, Proof.PROVEN, 49, 50, 51))))
                .get(0);

        assertThat(ranking.winner()).isEmpty();
        assertThat(ranking.decided()).hasToString("A=1");
    }

    @Test
    void twoLaunchesNameNoWinnerHoweverFarApart() {
        List<Measurement> entries = List.of(
                entry(Map.of("A", "1"), RATE, Proof.PROVEN, 1, 1), entry(Map.of("A", "2"), RATE, Proof.PROVEN, 9, 9));

        assertThat(MatrixResults.of(entries, Map.of()).rankings().get(0).winner())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, PROVEN, 1 of its launches failed", "0, UNKNOWN, its path is not proven"})
    void aLeadThatMayFlatterWinsNothing(int failed, Proof proof, String reason) {
        Ranking ranking = Ranking.of(List.of(List.of(
                        failing(failed, Map.of("A", "1"), RATE, proof, 99, 100, 101),
                        entry(Map.of("A", "2"), RATE, Proof.PROVEN, 49, 50, 51))))
                .get(0);

        MatrixPanel panel = new RankingText(ranking, List.of(), Map.of()).panel();

        assertThat(ranking.winner()).isEmpty();
        assertThat(panel.notes().get(0)).startsWith("No winner").contains(reason);
        assertThat(panel.settings()).isEmpty();
    }

    @Test
    void equalSettingsWhoseFigureHasFewDigitsDoNotSeemToDiffer() {
        long alarms = IntStream.range(0, RUNS)
                .mapToObj(run -> IntStream.range(0, 12)
                        .mapToObj(number -> entry(
                                Map.of("A", Integer.toString(number)),
                                RATE,
                                Proof.PROVEN,
                                DoubleStream.generate(() -> Math.round(12.5 + 0.2 * random.nextGaussian()))
                                        .limit(10)
                                        .toArray()))
                        .toList())
                .map(entries -> Ranking.of(List.of(entries)).get(0))
                .filter(ranking -> ranking.entries().stream().skip(1).anyMatch(ranking::isBehind))
                .count();

        assertThat(alarms).isLessThanOrEqualTo(50);
    }

    @Test
    void efficiencyDependsOnWhatHappensToTheWork() {
        List<Measurement> times = List.of(
                entry(Map.of("nodes", "8"), Metric.TIME, Proof.PROVEN, 50),
                entry(Map.of("nodes", "2"), Metric.TIME, Proof.PROVEN, 100));
        List<Measurement> collective =
                times.stream().map(time -> time.at(Level.COLLECTIVE)).toList();

        assertThat(MatrixResults.of(times, Map.of()).rankings()).isEmpty();
        assertThat(efficiencies(times, "strong")).containsExactly(1.0, 0.5);
        assertThat(efficiencies(times, "weak")).containsExactly(1.0, 2.0);
        assertThat(efficiencies(collective, "strong")).containsExactly(1.0, 2.0);
    }

    private static List<Double> efficiencies(List<Measurement> points, String scaling) {
        ScalingCurve curve =
                MatrixResults.of(points, Map.of("scaling", scaling)).curves().get(0);
        return curve.points().stream().map(curve::efficiency).toList();
    }

    /** Launches scatter by 2%, and one in fifty is a third slower. The first combination has the lead. */
    private Ranking simulate(int combinations, int launches, double lead) {
        List<Measurement> entries = IntStream.range(0, combinations)
                .mapToObj(number -> entry(
                        Map.of("A", Integer.toString(number)),
                        RATE,
                        Proof.PROVEN,
                        DoubleStream.generate(() -> (number == 0 ? lead : 1)
                                        * Math.exp(0.02 * random.nextGaussian())
                                        * (random.nextInt(50) == 0 ? 0.67 : 1))
                                .limit(launches)
                                .toArray()))
                .toList();
        return Ranking.of(List.of(entries)).get(0);
    }

    private static Measurement entry(Map<String, String> parameters, Metric metric, Proof proof, double... values) {
        return failing(0, parameters, metric, proof, values);
    }

    private static Measurement failing(
            int failed, Map<String, String> parameters, Metric metric, Proof proof, double... values) {
        List<Double> launches = DoubleStream.of(values).boxed().toList();
        List<String> hosts =
                Collections.nCopies(new Combination(parameters).nodes().orElse(2), "node");
        return new Measurement(
                "step",
                "custom",
                "solve",
                new MeasurementKey("rdma", parameters, hosts, List.of(), hosts.size()),
                proof,
                null,
                metric,
                null,
                launches,
                Medians.of(launches),
                null,
                null,
                false,
                List.of(),
                failed,
                false,
                false,
                null,
                Level.APPLICATION);
    }
}
