package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bundled playbooks, with the real programs. */
class PlaybooksIT {
    @TempDir
    private Path folder;

    @Test
    void imbRunsUnderIntelMpiOnNodesThatShareAHome() throws IOException {
        Programs.conda("impi", "IMB-MPI1");
        try (TestLab lab = TestLab.start(LabSpec.of(2).withSharedHome())) {
            LabRun run = LabRun.in(lab, folder);

            run.playbook("playbooks/imb.yaml", "-e", "launches=1").run().assertSuccess();

            Run stored = run.stored();
            assertThat(stored.complete()).isTrue();
            assertThat(stored.verdict()).isEqualTo(Verdict.UNJUDGED);
            assertThat(stored.steps())
                    .extracting(Step::name)
                    .containsExactly("Large messages", "Small messages", "Allreduce");
            assertThat(stored.launches())
                    .hasSize(6)
                    .allMatch(launch -> launch.evidence().proof() == Proof.PROVEN);
            assertThat(run.bandwidth("fabric-tcp").devices()).containsExactly("ib0");
            assertThat(run.bandwidth("tcp").bytes()).isEqualTo(8 << 20);
            assertThat(stored.nodes().get(0).versions().get("mpi")).startsWith("Intel(R) MPI");
            assertThat(run.raw(stored.launches().get(0))).startsWith("node1$ ").contains("# Benchmarking PingPong");
            assertThat(lab.output("node2", "cat hostlist.txt")).isEqualTo("node1\nnode2");
            lab.assertIdle();
        }
    }

    @Test
    void ucxPerftestMeasuresBothNetworksInTheOrderOfItsSeed() throws IOException {
        Programs.onPath("ucx_perftest");
        try (TestLab lab = TestLab.start(2)) {
            LabRun run = LabRun.in(lab, folder);

            Exec.Result result = run.playbook("playbooks/ucx-perftest.yaml", "-e", "launches=2 seed=5")
                    .run()
                    .assertSuccess();

            Run stored = run.stored();
            assertThat(stored.steps()).extracting(Step::seed).containsExactly(5L, 5L);
            assertThat(stored.launches())
                    .extracting(launch -> launch.slot().block())
                    .containsExactly(1, 1, 2, 2, 1, 1, 2, 2);
            assertThat(stored.measurements())
                    .filteredOn(measurement -> !measurement.secondary())
                    .allMatch(measurement -> measurement.proof() == Proof.PROVEN)
                    .extracting(Measurement::path, Measurement::metric)
                    .containsExactly(
                            tuple("fabric-tcp", Metric.BANDWIDTH),
                            tuple("tcp", Metric.BANDWIDTH),
                            tuple("fabric-tcp", Metric.LATENCY),
                            tuple("tcp", Metric.LATENCY));
            assertThat(result.stderr()).containsPattern("UCX bandwidth 1/4 .* left");
            lab.assertIdle();
        }
    }

    @Test
    void checkPrintsTheCommandsWithGpuMemoryWhereThereAreGpus() throws IOException {
        Programs.onPath("ucx_perftest");
        try (TestLab lab = TestLab.start(2)) {
            String oneGpu =
                    "printf 'echo GPU 0: made up' | install /dev/stdin /opt/nvidia-smi; echo 'PATH=/opt:$PATH' >.bashrc";
            lab.nodes().forEach(node -> lab.output(node, oneGpu));
            LabRun run = LabRun.in(lab, folder);

            Exec.Result result = run.playbook("playbooks/ucx-perftest.yaml", "--check", "-e", "paths=fabric-tcp")
                    .run()
                    .assertSuccess();

            assertThat(result.output())
                    .contains("fabric-tcp, 6 launches of:")
                    .containsPattern(
                            "node1\\$ env .*UCX_NET_DEVICES=ib0 .*ucx_perftest -m cuda -t tag_bw .* -p 13337 node2");
            assertThat(run.results().resolve("run.json")).doesNotExist();
            assertThat(lab.output("node1", "ls -A .ssh")).isEqualTo("authorized_keys");
        }
    }

    @Test
    void setUpKeepsTheUsersSshSettingsAndChangesNothingTheSecondTime() throws IOException {
        try (TestLab lab = TestLab.start(3)) {
            lab.output("node1", "printf 'Host work\\n  User me\\n' >.ssh/config");

            LabRun.in(lab, folder).playbook("playbooks/setup.yaml").run().assertSuccess();
            Exec.Result again = LabRun.in(lab, folder)
                    .playbook("playbooks/setup.yaml")
                    .run()
                    .assertSuccess();

            assertThat(again.output()).doesNotContainPattern("changed=[1-9]");
            assertThat(lab.output("node3", "ssh -o BatchMode=yes node2 hostname"))
                    .isEqualTo("node2");
            assertThat(lab.output("node1", "ssh -G work")).contains("user me").doesNotContain("fabricbench");
            assertThat(lab.output("node2", "ls .ssh/fabricbench"))
                    .contains("id_ed25519_node2")
                    .doesNotContain("node1");
        }
    }

    @Test
    void hostsThatAreNotOursAreChangedOnlyWhenAsked() throws IOException {
        Programs.conda("impi", "IMB-MPI1");
        try (TestLab lab = TestLab.start(2)) {
            String files = "find . -type f -exec cksum {} + | sort";
            String before = lab.output("node1", files);

            Exec.Result refused = LabRun.in(lab, folder)
                    .playbook("playbooks/imb.yaml", "-e", "fabricbench_managed=false")
                    .run();

            assertThat(refused.assertExit(2).output())
                    .contains("node1 cannot log in to the other nodes", "-e cluster_ssh=true");
            assertThat(lab.output("node1", files)).isEqualTo(before);

            LabRun.in(lab, folder)
                    .playbook("playbooks/setup.yaml", "-e", "fabricbench_managed=false cluster_ssh=true")
                    .run()
                    .assertSuccess();

            assertThat(lab.output("node1", "ssh -o BatchMode=yes node2 hostname"))
                    .isEqualTo("node2");
        }
    }
}
