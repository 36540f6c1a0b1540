package dev.fabricbench.bench.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.results.analysis.StepResults;
import dev.fabricbench.bench.tool.catalog.Tools;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every node's link carries 100 B/s each way. */
class LinkFactorsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            imb        | PingPong        |        | 8 | 1 | 2  | 100
            imb        | Sendrecv        |        | 8 | 1 | 8  | 200
            imb        | Uniband         |        | 2 | 8 | 16 | 100
            imb        | Uniband         |        | 8 | 1 | 8  | 400
            imb        | Uniband         |        | 8 | 4 | 16 | 200
            imb        | Biband          |        | 4 | 2 | 8  | 400
            osu        | osu_mbw_mr      |        | 4 | 8 | 32 | 200
            shuffle    | bench_shuffle   | global | 2 | 4 | 8  | 400
            shuffle    | bench_shuffle   | local  | 2 | 4 | 8  | 50
            nccl-tests | all_reduce_perf | busbw  | 2 | 1 | 16 | 100
            nccl-tests | all_reduce_perf | algbw  | 4 | 1 | 4  | 66.67
            nccl-tests | alltoall_perf   | busbw  | 4 | 1 | 4  | 100
            nccl-tests | alltoall_perf   | algbw  | 2 | 8 | 16 | 25
            nccl-tests | alltoall_perf   | busbw  | 2 | 8 | 16 | 23.44
            osu        | osu_bibw        |        | 2 | 1 | 2  | 200
            osu        | osu_put_bibw    |        | 2 | 1 | 2  | 200
            perftest   | ib_write_bibw   |        | 2 | 1 | 2  | 200
            perftest   | ib_write_bw     |        | 2 | 1 | 2  | 100
            """)
    void allowsForWhatAFigureSums(
            String tool, String benchmark, String variant, int hosts, int perHost, int ranks, double full) {
        StepResults results = results(
                tool, new Figure(benchmark, ranks, 4096L, Metric.BANDWIDTH, variant), hosts, perHost, 1_000_000);

        assertThat(results.measurements().get(0).linkRate()).isCloseTo(full, within(0.01));
        assertThat(results.findings()).isEmpty();
    }

    @Test
    void warnsOfADeviceThatCountsInTheLinkButCarriedNothing() {
        List<Finding> findings = results("imb", new Figure("PingPong", 2, 4096L, Metric.BANDWIDTH, null), 2, 1, 300)
                .findings();

        assertThat(findings).singleElement().satisfies(finding -> {
            assertThat(finding.code()).isEqualTo("devices-idle");
            assertThat(finding.devices()).containsExactly("mlx5_1");
        });
    }

    private static StepResults results(String tool, Figure figure, int hostCount, int perHost, long onSecondDevice) {
        List<String> hosts =
                IntStream.range(0, hostCount).mapToObj(host -> "node" + host).toList();
        List<Evidence.Traffic> traffic = List.of(
                new Evidence.Traffic("node0", "mlx5_0", Transport.Kind.RDMA, 1_000_000, 0),
                new Evidence.Traffic("node0", "mlx5_1", Transport.Kind.RDMA, onSecondDevice, 0));
        Launch launch = new Launch(
                new Launch.Slot(
                        "Step", "tool", "rdma", 1, hosts, List.of("mlx5_0", "mlx5_1"), hostCount * perHost, false),
                "tool",
                "raw/1.log",
                new Launch.Ending(Launch.Outcome.SUCCEEDED, Instant.EPOCH, 1, 0, false, null),
                new Evidence(Proof.PROVEN, "", null, traffic, List.of(), null),
                LinkFactors.rated(
                        Tools.named(tool),
                        List.of(new Sample(figure, 90, new Sample.Printed(90, "B/s"), Sample.Role.PRIMARY)),
                        hostCount,
                        hostCount * perHost),
                List.of());
        Step step = new Step(
                "Step", "tool", hosts, List.of("rdma"), 1, false, 7, Map.of(), List.of(), Map.of("rdma", 100.0));
        return StepResults.of(step, List.of(launch));
    }
}
