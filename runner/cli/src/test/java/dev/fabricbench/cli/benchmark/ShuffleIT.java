package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The shuffle and ucx_perftest from GPU memory, under the real mpirun and the real binder. */
class ShuffleIT extends GpuLab {
    private static final String SMALL = "extra_args='-n 1000'";

    @Test
    void theSmallestGpuSetsTheSize() {
        lab.output("node2", "echo 40960 >records/gpu-mib");

        assertThat(experiment("shuffle", "paths=tcp")
                        .arguments("--check")
                        .run()
                        .assertSuccess()
                        .output())
                .contains(" -n 268435456 -p 16 -o 8");
    }

    @Test
    void bothPathsSettingsReachEveryRankOnAGpuOfItsOwn() {
        experiment("shuffle", SMALL, "paths=fabric-tcp,tcp-tuned").run().assertSuccess();

        for (int rank = 0; rank < 4; rank++) {
            String node = rank < 2 ? "node1" : "node2";
            for (String device : List.of("ib0", "eth0")) {
                List<String> given = record(node, "shuffle." + device + "." + rank);
                assertThat(given)
                        .contains(
                                "arguments=-C ucxx -w 3 -r 10 -g -s -x -n 268435456 -p 20 -o 8 -n 1000",
                                "UCX_TLS=tcp,cuda_copy,cuda_ipc,sm,self",
                                "RAPIDSMPF_UCXX_PROGRESS_MODE=thread-polling",
                                "CUDA_VISIBLE_DEVICES=" + rank % 2);
                assertThat(given.contains("UCX_TCP_SNDBUF=4M")).isEqualTo(device.equals("eth0"));
            }
        }
        assertThat(run.stored().launches())
                .allSatisfy(launch -> assertThat(launch.command()).contains("/.local/share/fabricbench/binder.sh "));
        assertThat(run.stored().measurements())
                .allMatch(measurement -> measurement.proof() == Proof.PROVEN && !measurement.suspect())
                .filteredOn(measurement -> measurement.metric().equals(Metric.TIME)
                        && measurement.path().equals("fabric-tcp"))
                .extracting(Measurement::variant, Measurement::median)
                .contains(tuple(null, 0.9), tuple("rank 0", 0.9), tuple("rank 3", 0.897));
    }

    @Test
    void srdsSettingsReachEveryRankAndAFallBackToTcpIsRejected() {
        experiment("shuffle", SMALL, ON_EFA).run().assertExit(10);

        for (int rank = 0; rank < 4; rank++) {
            assertThat(record(rank < 2 ? "node1" : "node2", "shuffle.rdmap40s0:1,eth0." + rank))
                    .contains("RAPIDSMPF_UCXX_PROGRESS_MODE=thread-polling")
                    .noneMatch(line -> line.startsWith("UCX_TLS="));
        }
        assertThat(run.onlyLaunch().evidence().proof()).isEqualTo(Proof.CONTRADICTED);
        onAll("test -e /opt/sys/module/efa_nv_peermem/version");
    }

    @Test
    void checkModePrintsTheCommandsAndChangesNothing() {
        onAll("rm -rf .local/share/fabricbench");

        Exec.Result result = experiment("shuffle", ON_EFA)
                .arguments("--check", "--skip-tags", "setup")
                .run();

        assertThat(result.assertSuccess().output())
                .contains("node2$ efa-peermem.sh load /opt/sys", "/.local/share/fabricbench/binder.sh ", " -p 20 -o 8");
        onAll("test ! -e .local/share/fabricbench -a ! -e /opt/sys/module/efa_nv_peermem");
    }

    @Test
    void aNodeThatCannotLoadThePeerMemoryModuleRefusesTheLaunch() {
        lab.output("node2", "touch /opt/closed-driver");

        assertFails(
                experiment("ucx-perftest", ON_EFA).arguments("--skip-tags", "setup"),
                "failed on node2. efa_nv_peermem is not loaded");

        lab.nodes().forEach(node -> assertThat(lab.output(node, "ls records")).isEmpty());
    }

    @Test
    void aBareStepBringsTheBinderAlongAndAFailedRankEndsTheOthers() throws IOException {
        assertFails(
                run.step(
                        "tool: shuffle, ranks_per_node: 2, paths: tcp",
                        "-e",
                        "{conda_env: cudf-polars, step_environment: {STAND_IN: fail}}"),
                "launch 1 on tcp failed",
                "The remaining 2 were not started");

        assertThat(record("node2", "shuffle.eth0.3")).contains("CUDA_VISIBLE_DEVICES=1");
    }

    @Test
    void ucxPerftestUsesGpuMemoryNamesItsTransportAndHeedsTheKernelLog() {
        lab.output(
                "node2", "echo 'efa 0000:28:00.0: Failed to process command DEREG_MR (opcode 8) err -22' >kernel.log");

        Exec.Result result = experiment("ucx-perftest", "paths=fabric-tcp")
                .arguments("-t", "bandwidth")
                .run()
                .assertSuccess();

        assertThat(record("node1", "ucx_perftest")).singleElement().asString().startsWith("-m cuda -t tag_bw");
        assertThat(result.stdout()).contains("negotiated tcp/ib0");
        assertThat(run.onlyLaunch().ending().suspect()).contains("the kernel log of node2 has DEREG_MR errors");
        assertThat(run.stored().findings()).extracting(Finding::code).contains("launch-suspect");
    }

    @Test
    @Tag("full")
    void theBinderAlsoRunsUnderIntelMpi() throws IOException {
        Path mpi = Programs.conda("impi", "mpirun").getParent().getParent();
        String program = lab.output("node1", "echo ~/miniforge3/envs/cudf-polars/bin/libcudf_streaming_bench_shuffle");

        run.step(
                        "tool: shuffle, args: -n 1000, ranks_per_node: 2, paths: tcp, launches: 1",
                        "-e",
                        "mpi_home=" + mpi + " shuffle_path=" + program)
                .run()
                .assertSuccess();

        assertThat(record("node2", "shuffle.eth0.2")).contains("MPI_LOCALRANKID=0", "CUDA_VISIBLE_DEVICES=0");
        assertThat(record("node2", "shuffle.eth0.3")).contains("MPI_LOCALRANKID=1", "CUDA_VISIBLE_DEVICES=1");
    }

    @Test
    @Tag("full")
    void aTimeoutEndsEveryRank() {
        assertFails(
                experiment("shuffle", "paths=tcp timeout=5", "{shuffle_environment: {STAND_IN: hang}}"), "timed out");
    }

    @Test
    @Tag("full")
    void controlCEndsEveryRank() {
        try (Exec.Running runner = experiment("shuffle", "paths=tcp", "{shuffle_environment: {STAND_IN: hang}}")
                .start()) {
            lab.output("node2", "until [ -e records/shuffle.eth0.3 ]; do sleep 0.2; done");
            runner.signal("INT");
            runner.finish().assertExit(130);
        }
        assertThat(run.onlyLaunch().ending().outcome()).isEqualTo(Launch.Outcome.INTERRUPTED);
    }
}
