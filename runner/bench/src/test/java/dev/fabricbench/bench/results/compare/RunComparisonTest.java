package dev.fabricbench.bench.results.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.MadeUpSweep;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Unit;
import dev.fabricbench.bench.results.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunComparisonTest {
    private final Random random = new Random(3);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"400, SAME, ACCEPT", "388, SAME, ACCEPT", "320, WORSE, REJECT", "480, BETTER, ACCEPT"})
    void aChangeCountsBeyondNoiseAndTheTolerance(double gigabits, Change.Outcome outcome, Verdict verdict) {
        RunComparison comparison = compare(List.of(run("a", 400)), run("a", gigabits));

        assertThat(comparison.changes()).extracting(Change::outcome).containsExactly(outcome);
        assertThat(comparison.verdict()).isEqualTo(verdict);
    }

    @Test
    void oneStragglerNeitherMakesNorHidesARegression() {
        assertThat(compare(
                                List.of(run("a", 400)),
                                on("a").bandwidths("rdma", 399, 401, 90, 400, 398, 402)
                                        .finish())
                        .verdict())
                .isEqualTo(Verdict.ACCEPT);
        assertThat(compare(
                                List.of(on("a").bandwidths("rdma", 399, 401, 90, 400, 398, 402)
                                        .finish()),
                                run("a", 320))
                        .verdict())
                .isEqualTo(Verdict.REJECT);
    }

    @Test
    void aHigherLatencyIsWorse() {
        assertThat(compare(List.of(latencies(2e-6, 0.01)), latencies(3e-6, 0.01))
                        .changes())
                .hasSize(30)
                .allMatch(change -> change.outcome() == Change.Outcome.WORSE);
    }

    @Test
    void manyNoisyFiguresSeldomRaiseAFalseAlarm() {
        long alarms = IntStream.range(0, 100)
                .filter(scheduled -> RunComparison.of(List.of(latencies(2e-6, 0.2)), latencies(2e-6, 0.2), 0)
                                .verdict()
                        == Verdict.REJECT)
                .count();

        assertThat(alarms).isLessThanOrEqualTo(7);
    }

    @Test
    void otherNodesNeedThreeOldDeployments() {
        List<Run> three = List.of(run("a", 396), run("b", 400), run("c", 404));

        assertThat(compare(List.of(run("a", 400), run("a", 400), run("b", 400)), run("d", 200))
                        .verdict())
                .isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(compare(three, run("d", 320)).verdict()).isEqualTo(Verdict.REJECT);
        assertThat(compare(three, run("d", 395)).verdict()).isEqualTo(Verdict.ACCEPT);
    }

    @Test
    void aDropThatDeploymentsShowAmongThemselvesIsNoise() {
        assertThat(compare(List.of(run("a", 340), run("b", 400), run("c", 440)), run("d", 330))
                        .changes())
                .extracting(Change::outcome)
                .containsExactly(Change.Outcome.WITHIN_NOISE);
    }

    @Test
    void whatCannotBeJudgedIsNotPassed() {
        List<Run> old = List.of(run("a", 400));

        assertThat(Stream.of(
                        on("a").bandwidths("rdma", 400, 400).finish(),
                        on("a").bandwidths("rdma", Proof.CONTRADICTED, 400, 400, 400)
                                .finish(),
                        on("a").bandwidths("tcp", 400, 400, 400).finish(),
                        on("a").bandwidths("rdma", 400, 400, 400).finish(false),
                        on("a").bandwidths("rdma", 400, 400, 400)
                                .launch("rdma", MadeUpRun.PAIR, Proof.UNKNOWN, List.of())
                                .finish(),
                        on("a").bandwidths("rdma", 0, 0, 0).finish()))
                .allSatisfy(
                        current -> assertThat(compare(old, current).verdict()).isEqualTo(Verdict.INCONCLUSIVE));
    }

    @Test
    void aPathWithNothingToCompareDoesNotPassBesideOneThatHas() {
        Run old = on("a").bandwidths("rdma", 400, 400, 400)
                .bandwidths("tcp", 40, 40, 40)
                .finish();
        Run current = on("a").bandwidths("rdma", 0, 0, 0)
                .bandwidths("tcp", 40, 40, 40)
                .finish();

        RunComparison comparison = compare(List.of(old), current);

        assertThat(comparison.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(comparison.gaps()).containsExactly("The new run has no comparable result for rdma in step 'Large'.");
    }

    @Test
    void figuresThatAreNotProvenAreNotJudgedInEitherRun() {
        Run unproven = on("a").bandwidths("rdma", Proof.UNKNOWN, 200, 200, 200).finish();

        assertThat(List.of(compare(List.of(run("a", 400)), unproven), compare(List.of(unproven), run("a", 200))))
                .allSatisfy(comparison -> {
                    assertThat(comparison.changes())
                            .extracting(Change::outcome)
                            .containsExactly(Change.Outcome.NOT_JUDGED);
                    assertThat(comparison.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
                });
    }

    @Test
    void matchesFiguresByTheirParameters() {
        Run old = on("a").with(Map.of("A", "1"))
                .bandwidths("rdma", 100, 100, 100)
                .with(Map.of("A", "2"))
                .bandwidths("rdma", 400, 400, 400)
                .finish();
        Run swapped = on("a").with(Map.of("A", "2"))
                .bandwidths("rdma", 100, 100, 100)
                .with(Map.of("A", "1"))
                .bandwidths("rdma", 400, 400, 400)
                .finish();

        assertThat(compare(List.of(old), swapped).changes())
                .extracting(change -> change.subject().label(), Change::outcome)
                .containsExactly(tuple("rdma A=2", Change.Outcome.WORSE), tuple("rdma A=1", Change.Outcome.BETTER));
    }

    @Test
    void aRejectedRunDoesNotPassEvenBesideItself() {
        Run rejected = sweep(8, (sender, receiver, rail, round) -> sender == 2 ? 100 : 390)
                .finish(MadeUpSweep.blame("node-slow", 2, 0));

        assertThat(compare(List.of(rejected), rejected).verdict()).isEqualTo(Verdict.REJECT);
    }

    @ParameterizedTest
    @CsvSource({"3, 1", "4, 1", "4, 2", "16, 1", "16, 3"})
    void seesTheNodesThatHaveBecomeSlowerAndNoOthers(int nodes, int slow) {
        Run old = sweep(nodes, (sender, receiver, rail, round) -> 390).finish();
        Run current = sweep(
                        nodes,
                        (sender, receiver, rail, round) -> rail == 1 && Math.min(sender, receiver) < slow ? 330 : 390)
                .finish();

        RunComparison comparison = compare(List.of(old), current);

        assertThat(comparison.verdict()).isEqualTo(Verdict.REJECT);
        assertThat(comparison.changes())
                .filteredOn(change -> !change.subject().hosts().isEmpty())
                .map(change -> change.subject().label())
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, slow)
                        .mapToObj(node -> "rdma node" + node + " mlx5_1")
                        .toList());
    }

    @Test
    void noisySweepsWithDipsSeldomNameANode() {
        MadeUpSweep.Rates noisy =
                (sender, receiver, rail, round) -> 390 * noise(0.04) * (random.nextDouble() < 0.02 ? 0.5 : 1);

        assertThat(IntStream.range(0, 60)
                        .filter(night -> compare(
                                                List.of(sweep(6, noisy).finish()),
                                                sweep(6, noisy).finish())
                                        .verdict()
                                != Verdict.ACCEPT))
                .hasSizeLessThanOrEqualTo(3);
    }

    @Test
    void oneNodesLinkRateIsPartOfTheSetUp() {
        MadeUpSweep.Rates good = (sender, receiver, rail, round) -> 390;
        Run one = sweep(5, good).link("node2", 200).finish();

        assertThat(compare(List.of(sweep(5, good).finish()), one).setup())
                .containsExactly(new SetupDifference("mlx5_0 link rate", "400 Gb/s", "400 Gb/s; 200 Gb/s on node2"));
        assertThat(compare(List.of(one), sweep(5, good).link("node3", 200).finish())
                        .setup())
                .hasSize(1);
    }

    private MadeUpSweep sweep(int nodes, MadeUpSweep.Rates rates) {
        return new MadeUpSweep(folder, nodes, 2)
                .allPairs((sender, receiver, rail, round) -> rates.of(sender, receiver, rail, round) * noise(0.003));
    }

    @Test
    void aFigureThatFallsToZeroIsNotPassedOver() {
        Run old = solver(Map.of(), Proof.PROVEN, 99, 100, 101);

        assertThat(compare(List.of(old), solver(Map.of(), Proof.PROVEN, 0, 0, 0))
                        .verdict())
                .isEqualTo(Verdict.REJECT);
        assertThat(compare(List.of(old), solver(Map.of(), Proof.PROVEN, 0, 0, 100))
                        .verdict())
                .isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(compare(List.of(solver(Map.of(), Proof.PROVEN, 0, 0, 0)), old)
                        .changes())
                .extracting(Change::outcome)
                .containsExactly(Change.Outcome.BETTER, Change.Outcome.SAME);
    }

    @Test
    void aFigureOfOneNodeNeedsNoProof() {
        Map<String, String> alone = Map.of("nodes", "1");
        Run old = solver(alone, Proof.UNKNOWN, 99, 100, 101);

        assertThat(old.gaps()).isEmpty();
        assertThat(compare(List.of(old), solver(alone, Proof.UNKNOWN, 99, 100, 102))
                        .verdict())
                .isEqualTo(Verdict.ACCEPT);
        assertThat(compare(List.of(old), solver(alone, Proof.UNKNOWN, 49, 50, 51))
                        .verdict())
                .isEqualTo(Verdict.REJECT);
    }

    @Test
    void namesWhatDiffersInTheSetUp() {
        Run upgraded = new MadeUpRun(folder)
                .nodes("a", "6.11")
                .step("Large")
                .bandwidths("rdma", 400)
                .finish();

        assertThat(compare(List.of(run("a", 400)), upgraded).setup())
                .containsExactly(new SetupDifference("kernel", "6.8", "6.11"));
    }

    private static RunComparison compare(List<Run> old, Run current) {
        return RunComparison.of(old, current, 0.05);
    }

    private MadeUpRun on(String deployment) {
        return new MadeUpRun(folder).nodes(deployment, "6.8").step("Large");
    }

    private Run run(String deployment, double gigabits) {
        return on(deployment)
                .bandwidths(
                        "rdma",
                        DoubleStream.generate(() -> gigabits * noise(0.01))
                                .limit(6)
                                .toArray())
                .finish();
    }

    private Run latencies(double seconds, double spread) {
        MadeUpRun run = on("a");
        for (int launch = 0; launch < 6; launch++) {
            run.launch(
                    "rdma",
                    MadeUpRun.PAIR,
                    Proof.PROVEN,
                    LongStream.rangeClosed(1, 30)
                            .mapToObj(bytes ->
                                    MadeUpRun.sample("PingPong", bytes, Metric.LATENCY, seconds * noise(spread)))
                            .toList());
        }
        return run.finish();
    }

    private double noise(double spread) {
        return Math.exp(spread * random.nextGaussian());
    }

    /** A program that always takes a second, and prints these rates. */
    private Run solver(Map<String, String> matrix, Proof proof, double... rates) {
        Metric rate = new Metric("rate", new Unit("steps/s"), Metric.Better.HIGHER);
        MadeUpRun run = new MadeUpRun(folder.resolve("solver" + random.nextLong()))
                .planning(rates.length, "rdma")
                .step("Solver", "custom", MadeUpRun.PAIR, false)
                .with(matrix);
        for (double value : rates) {
            run.launch(
                    "rdma",
                    MadeUpRun.PAIR.subList(0, Integer.parseInt(matrix.getOrDefault("nodes", "2"))),
                    proof,
                    List.of(
                            MadeUpRun.sample("solve", null, rate, value).rated(null, Level.APPLICATION),
                            MadeUpRun.sample("solve", null, Metric.TIME, 1)));
        }
        return run.finish();
    }
}
