package dev.fabricbench.bench.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.store.Recorder;
import dev.fabricbench.bench.scripted.Fate;
import dev.fabricbench.bench.scripted.RequestBuilder;
import dev.fabricbench.bench.scripted.ScriptedCluster;
import dev.fabricbench.bench.scripted.Transfer;
import dev.fabricbench.bench.step.Benchmark;
import dev.fabricbench.bench.step.StepRequest;
import dev.fabricbench.bench.step.StepRunner;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.remote.cancel.Cancellation;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sweeps of GPU memory on four scripted hosts with two rails of 400 Gb/s. */
class HostMemoryRetestsTest {
    @TempDir
    private Path folder;

    @Test
    void aSoundClusterIsNotRetested() {
        Run run = sweep(transfer -> Fate.runsAt(390));

        assertThat(run.verdict()).isEqualTo(Verdict.ACCEPT);
        assertThat(run.launches()).allMatch(launch -> launch.slot().parameters().isEmpty());
    }

    @Test
    void aSoundFabricIsNotBlamedForGpusThatCannotFillIt() {
        Run run = sweep(transfer -> Fate.runsAt(transfer.gpuMemory() ? 90 : 390));

        assertThat(run.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(run.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.code()).isEqualTo("gpu-path-slow");
            assertThat(finding.message()).contains("90 Gb/s", "From host memory it reaches 390 Gb/s");
        });
    }

    @Test
    void aFabricThatIsSlowFromHostMemoryTooIsBlamed() {
        Finding error = onlyError(sweep(transfer -> Fate.runsAt(90)));

        assertThat(error.code()).isEqualTo("fabric-slow");
        assertThat(error.message()).endsWith("It is slow from host memory too.");
    }

    @Test
    void aNodeWhoseGpuIsSlowStaysBlamedButNotItsCable() {
        Finding error = onlyError(sweep(
                transfer -> Fate.runsAt(transfer.gpuMemory() && transfer.involves("node3", "mlx5_1") ? 90 : 390)));

        assertThat(error.code()).isEqualTo("node-slow");
        assertThat(error.hosts()).containsExactly("node3");
        assertThat(error.fix()).contains("PCIe").doesNotContain("cable");
    }

    @Test
    void aNodeThatCannotRegisterGpuMemoryHasASoundAdapter() {
        Run run =
                sweep(transfer -> transfer.gpuMemory() && transfer.involves("node3") ? Fate.fails() : Fate.runsAt(390));

        assertThat(run.findings())
                .filteredOn(finding -> finding.code().equals("node-dead"))
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).contains("the fabric is sound"));
    }

    @Test
    void eachRailOfANodeHasItsOwnCause() {
        Finding error = onlyError(sweep(transfer -> Fate.runsAt(
                transfer.involves("node3")
                                && (transfer.gpuMemory() || transfer.device().equals("mlx5_0"))
                        ? 90
                        : 390)));

        assertThat(error.message()).endsWith("From host memory it is good on mlx5_1.");
        assertThat(error.fix()).contains("cable", "PCIe");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ucx_perftest | -t tag_bw -m cuda -s 8                           | -t tag_bw -m host -s 8
            ucx_perftest | -t tag_bw -mhost,cuda-managed                    | -t tag_bw -mhost
            ucx_perftest | -t tag_bw -m host                                |
            perftest     | ib_write_bw --use_cuda 0 --use_cuda_dmabuf -s 8  | ib_write_bw -s 8
            perftest     | ib_write_bw -s 8 --use_rocm=1 -n 5               | ib_write_bw -s 8 -n 5
            perftest     | ib_write_bw -s 8                                 |
            """)
    void aToolKnowsItsTestInHostMemory(String tool, String given, @Nullable String inHostMemory) {
        assertThat(Tools.named(tool).inHostMemory(arguments(given)))
                .isEqualTo(Optional.ofNullable(inHostMemory).map(HostMemoryRetestsTest::arguments));
    }

    private static Finding onlyError(Run run) {
        List<Finding> errors = run.findings().stream().filter(Finding::isError).toList();
        assertThat(run.verdict()).isEqualTo(Verdict.REJECT);
        assertThat(errors).hasSize(1);
        return errors.get(0);
    }

    private static ToolArguments arguments(String words) {
        return new ToolArguments(List.of(words.split(" ")));
    }

    private Run sweep(Function<Transfer, Fate> script) {
        ScriptedCluster cluster = new ScriptedCluster(4, 2).script(script);
        StepRequest request = new RequestBuilder(
                        Tools.named("ucx_perftest"), "-t tag_bw -m cuda -s 8388608 -n 1000 -w 20")
                .named("All pairs")
                .onFastestPath()
                .sweeping(Pairing.ALL)
                .seed(1)
                .build();
        Cancellation cancellation = new Cancellation();
        Recorder recorder = new Recorder(
                folder, new Invocation("acceptance", "fabricbench acceptance", "fabricbench 0.1.0", Instant.EPOCH));
        new StepRunner(
                        Benchmark.prepare(request, cluster.remotes(), cancellation),
                        recorder,
                        cluster.listener(),
                        ScriptedCluster.TIMEOUTS,
                        cancellation)
                .run();
        return recorder.finish(true).orElseThrow();
    }
}
