package dev.fabricbench.bench.results.analysis;

import static dev.fabricbench.bench.results.MadeUpRun.PAIR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.fabricbench.bench.results.ExpectationResult;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.remote.problem.ProblemException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
    private static final double[] SIX = {380, 382, 384, 386, 388, 390};

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            metric: bandwidth, path: rdma, at_least: 380 Gb/s                     | ACCEPT
            metric: bandwidth, path: rdma, at_least: 47.5GB/s                     | ACCEPT
            metric: bandwidth, path: rdma, at_least: 380 GB/s                     | REJECT
            metric: bandwidth, path: rdma, at_least: 385 Gbit/s                   | INCONCLUSIVE
            metric: bandwidth, path: rdma, at_most: 300 Gbps                      | REJECT
            metric: bandwidth, path: rdma, at_least: 90% of link                  | ACCEPT
            metric: bandwidth, path: rdma, at_least: 99% of link                  | REJECT
            metric: bandwidth, path: tcp, at_least: 1% of link                    | INCONCLUSIVE
            metric: bandwidth, at_least: 100 Gb/s                                 | REJECT
            metric: bandwidth, path: rdma, bytes: 256 MiB, at_least: 44 GiB/s     | ACCEPT
            metric: speedup, at_least: 9                                          | ACCEPT
            metric: bandwidth, at_least: 12x                                      | REJECT
            metric: bandwidth, at_least: 10x                                      | INCONCLUSIVE
            """)
    void holdsTheIntervalAgainstTheBound(String expect, Verdict verdict) {
        Run run = new MadeUpRun(folder)
                .step("Large", expect)
                .bandwidths("rdma", SIX)
                .bandwidths("tcp", 40, 39, 38, 37, 38, 39)
                .finish();

        assertThat(run.verdict()).isEqualTo(verdict);
    }

    @Test
    void threeToFiveLaunchesAreJudgedByTheirRangeAndFewerDecideNothing() {
        Run three = atLeast380().bandwidths("rdma", 381, 385, 390).finish();
        Run two = atLeast380().bandwidths("rdma", 10, 11).finish();

        assertThat(three.verdict()).isEqualTo(Verdict.ACCEPT);
        assertThat(three.judgements().get(0).sentence()).contains("range of 3 launches 381 to 390");
        assertThat(three.measurements().get(0).interval()).isEmpty();
        assertThat(two.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void aSweepsVerdictIsItsConclusion() {
        for (Verdict verdict : Verdict.values()) {
            Run run =
                    sweep("at_least: 380 Gb/s").concluding(conclusion(verdict)).finish();

            assertThat(run.verdict()).isEqualTo(verdict);
            assertThat(run.findings()).isEmpty();
            assertThat(run.judgements())
                    .extracting(ExpectationResult::found)
                    .as("a retest replaces no reading")
                    .containsExactly("0 of 1 pairs");
        }
        assertThat(sweep("at_least: 1 Gb/s").finish().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void aBoundThatASweepsJudgeDoesNotLookAtStillCounts() {
        assertThat(sweep("at_least: 1 Gb/s, at_most: 100 Gb/s")
                        .concluding(conclusion(Verdict.ACCEPT))
                        .finish()
                        .verdict())
                .isEqualTo(Verdict.REJECT);
    }

    private MadeUpRun sweep(String bounds) {
        return new MadeUpRun(folder)
                .step("Pairs", "imb", PAIR, true, "metric: bandwidth, " + bounds)
                .bandwidths("rdma", 190)
                .retesting()
                .bandwidths("rdma", 390);
    }

    private static StepConclusion conclusion(Verdict verdict) {
        return new StepConclusion(verdict, List.of(), List.of(), List.of(), List.of(), Map.of());
    }

    @Test
    void oneUnprovenLaunchMakesItInconclusive() {
        assertThat(atLeast380()
                        .bandwidths("rdma", SIX)
                        .bandwidths("rdma", Proof.UNKNOWN, 385)
                        .finish()
                        .verdict())
                .isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void aContradictedPathRejectsWithoutAnExpectationAndYieldsNoRatio() {
        Run run = new MadeUpRun(folder)
                .step("Large")
                .bandwidths("rdma", Proof.CONTRADICTED, SIX)
                .bandwidths("tcp", SIX)
                .finish();

        assertThat(run.verdict()).isEqualTo(Verdict.REJECT);
        assertThat(run.comparisons()).isEmpty();
        assertThat(run.findings()).extracting(Finding::code).containsExactly("path-contradicted");
    }

    @Test
    void outliersAreKeptAndFailedLaunchesCounted() {
        Run run = atLeast380()
                .bandwidths("rdma", 381, 382, 100, 383, 384, 385, 386, 387, 388, 389)
                .launch("rdma", PAIR, Proof.UNKNOWN, List.of())
                .finish();

        Measurement measurement = run.measurements().get(0);
        assertThat(measurement.launches()).hasSize(10);
        assertThat(measurement.outliers()).containsExactly(2);
        assertThat(measurement.failed()).isOne();
        assertThat(run.judgements()).extracting(ExpectationResult::verdict).containsExactly(Verdict.ACCEPT);
        assertThat(run.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void fewerLaunchesThanPlannedAreNeverAccepted() {
        String expect = "path: rdma, metric: bandwidth, at_least: 380 Gb/s";
        Run fewer = new MadeUpRun(folder)
                .planning(10, "rdma")
                .step("Large", expect)
                .bandwidths("rdma", SIX)
                .finish();
        Run onePath = new MadeUpRun(folder)
                .step("Large", expect)
                .bandwidths("rdma", SIX)
                .finish();

        assertThat(List.of(fewer, onePath)).extracting(Run::verdict).containsOnly(Verdict.INCONCLUSIVE);
        assertThat(fewer.gaps()).containsExactly("In step 'Large', rdma has 6 of its 10 planned launches.");
        assertThat(onePath.gaps()).containsExactly("In step 'Large', nothing was launched on tcp.");
    }

    @Test
    void aStepWithoutAnExpectationMustBeWholeAndProvenToo() {
        assertThat(Stream.of(
                        atLeast380().bandwidths("rdma", SIX).step("Other").finish(),
                        atLeast380()
                                .bandwidths("rdma", SIX)
                                .step("Other")
                                .bandwidths("rdma", Proof.UNKNOWN, SIX)
                                .finish(),
                        atLeast380()
                                .bandwidths("rdma", SIX)
                                .step("Other")
                                .bandwidths("rdma", SIX)
                                .launch("rdma", PAIR, Proof.UNKNOWN, List.of())
                                .finish()))
                .extracting(Run::verdict)
                .containsOnly(Verdict.INCONCLUSIVE);
    }

    @Test
    void aRunThatStoppedEarlyIsNeverAccepted() {
        assertThat(atLeast380().bandwidths("rdma", SIX).finish(false).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void aLowerLatencyIsASpeedupAboveOne() {
        Run run = new MadeUpRun(folder)
                .step("Small")
                .launch("rdma", PAIR, Proof.PROVEN, List.of(MadeUpRun.sample("PingPong", 8L, Metric.LATENCY, 2e-6)))
                .launch("tcp", PAIR, Proof.PROVEN, List.of(MadeUpRun.sample("PingPong", 8L, Metric.LATENCY, 30e-6)))
                .finish();

        assertThat(run.comparisons().get(0).speedup()).isCloseTo(15, within(1e-9));
    }

    @Test
    void anExpectationThatMatchesNothingIsAnErrorThatSaysWhatThereIs() {
        Run run = new MadeUpRun(folder)
                .step("Large", "metric: bandwidth, bytes: 4096, at_least: 1 Gb/s")
                .bandwidths("rdma", SIX)
                .finish();

        assertThat(run.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.code()).isEqualTo("expectation-unmatched");
            assertThat(finding.isError()).isTrue();
            assertThat(finding.message()).contains("at 4 KiB", "on rdma at 256 MiB");
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            metric: bandwidth, at_least: 380                       | must be a rate such as 380 Gb/s
            metric: bandwidth, at_least: 380 gb/s                  | (bits), 47.5 GB/s (bytes)
            metric: latency, at_most: 90% of link                  | must be a time
            metric: bandwith, at_least: 1 Gb/s                     | Did you mean 'bandwidth'?
            metric: latency, atmost: 2 us                          | Did you mean 'at_most'?
            metric: latency, path: ib, at_most: 2 us               | path 'ib' is not measured here
            metric: latency, at_least: 3 us, at_most: 2 us         | nothing is at least 3 us and at most 2 us
            """)
    void refusesAMistakeBeforeAnythingIsLaunched(String expect, String message) {
        assertThatThrownBy(() -> new MadeUpRun(folder).step("Large", expect))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining(message);
    }

    private MadeUpRun atLeast380() {
        return new MadeUpRun(folder)
                .planning(2, "rdma")
                .step("Large", "path: rdma, metric: bandwidth, at_least: 380 Gb/s");
    }
}
