package dev.fabricbench.cli.slurm;

import static dev.fabricbench.cli.slurm.SlurmIT.SHORT_PINGPONG;
import static dev.fabricbench.cli.slurm.SlurmIT.intelMpi;
import static dev.fabricbench.cli.slurm.SlurmLab.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job of three nodes loses one, and the other two are still measured. */
class DeadNodeIT {
    @TempDir
    Path folder;

    @Test
    @Tag("full")
    void whileALaunchRuns() throws IOException {
        try (SlurmLab slurm = SlurmLab.start(3)) {
            // Only a launch on all three nodes is long.
            String playbook = slurm.write("long.yaml", """
                    - hosts: nodes
                      gather_facts: false
                      tasks:
                        - fabricbench.benchmark: {%s, launches: 1}
                          vars: {imb_path: ~/imb}
                    """.formatted(SHORT_PINGPONG));
            slurm.script("imb", "[ \"$PMI_SIZE\" != 3 ] || sleep 600\nexec IMB-MPI1 \"$@\"\n");
            BatchJob job = slurm.submit("--nodes=3", playbook + intelMpi());
            patiently().until(() -> slurm.lab().strayProcesses("node2").contains("sleep 600"));

            powerOff(slurm, "node2");
            markDown(slurm, "node2");

            assertThat(othersWereMeasured(job).launches().get(0).findings())
                    .anyMatch(finding -> finding.code().equals("node-lost")
                            && finding.hosts().equals(List.of("node2")));
        }
    }

    @Test
    @Tag("full")
    void beforeSlurmHasNoticed() throws IOException {
        try (SlurmLab slurm = SlurmLab.start(3)) {
            BatchJob job = submitAndLoseNode2(slurm, slurm.step(SHORT_PINGPONG + ", launches: 1"));
            slurm.write("go", "");

            job.awaitLog("PLAY RECAP");
            patiently()
                    .until(() -> slurm.output("scontrol show job " + job.id()).contains(" ExitCode=4:0"));
            markDown(slurm, "node2");
            assertThat(othersWereMeasured(job).launches()).hasSize(1);
        }
    }

    @Test
    @Tag("full")
    void aSweepNamesItAndAcceptanceGoesOn() throws IOException {
        try (SlurmLab slurm = SlurmLab.start(3)) {
            BatchJob job = submitAndLoseNode2(slurm, "acceptance -e launches=1 -e tolerance=95");
            markDown(slurm, "node2");
            slurm.write("go", "");

            Run run = job.assertExit(4).stored(folder);

            assertThat(run.findings())
                    .filteredOn(Finding::isError)
                    .extracting(Finding::code, Finding::hosts)
                    .containsExactly(tuple("node-dead", List.of("node2")));
            assertThat(run.launches())
                    .allMatch(Launch::succeeded)
                    .extracting(launch -> launch.slot().tool())
                    .contains("ucx_perftest", "imb");
        }
    }

    /** The job goes on to the playbook once the file "go" exists. */
    private static BatchJob submitAndLoseNode2(SlurmLab slurm, String playbook) {
        String gate = slurm.write("gate.yaml", """
                - hosts: localhost
                  gather_facts: false
                  tasks:
                    - name: Wait for the failure
                      wait_for: {path: /home/guest/go}
                """);
        BatchJob job = slurm.submit("--nodes=3", gate + " " + playbook + intelMpi());
        job.awaitLog("Wait for the failure");
        powerOff(slurm, "node2");
        return job;
    }

    /** As the controller does by itself after SlurmdTimeout. */
    private static void markDown(SlurmLab slurm, String node) {
        slurm.lab().output("node1", "sudo scontrol update NodeName=" + node + " State=DOWN Reason=off");
    }

    private static void powerOff(SlurmLab slurm, String node) {
        slurm.lab().run(node, "sudo poweroff");
        patiently().until(() -> slurm.lab().run(node, "true").exit() != 0);
    }

    private Run othersWereMeasured(BatchJob job) throws IOException {
        Run run = job.assertExit(4).stored(folder);
        assertThat(job.log())
                .contains("fatal: [node2]: UNREACHABLE!")
                .doesNotContain("fatal: [node1]", "fatal: [node3]");
        assertThat(run.complete()).isFalse();
        assertThat(run.launches()).filteredOn(Launch::succeeded).singleElement().satisfies(launch -> {
            assertThat(launch.slot().hosts()).containsExactly("node1", "node3");
            assertThat(launch.evidence().proof()).isEqualTo(Proof.PROVEN);
        });
        return run;
    }
}
