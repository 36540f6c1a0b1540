package dev.fabricbench.cli.sweep;

import static dev.fabricbench.cli.sweep.SweptLab.acceptance;
import static dev.fabricbench.cli.sweep.SweptLab.blame;
import static dev.fabricbench.cli.sweep.SweptLab.slowDown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.store.RunFile;
import dev.fabricbench.cli.benchmark.LabRun;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real faults among four nodes. {@link EightNodesIT} is the long form. */
class AcceptanceIT {
    @TempDir
    Path folder;

    @Test
    void namesARailThatIsSlowOneWayAndTheGoodNodesThenPass() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(4, 2))) {
            slowDown(lab, "node3", "ib1", "0.0.0.0/0");
            LabRun run = LabRun.in(lab, folder);

            Exec.Result result = acceptance(
                            run, "-e", "{launches: 1, expect: [{metric: bandwidth, at_least: 55 Mb/s}]}")
                    .run()
                    .assertExit(10);

            assertThat(blame(run)).containsExactly("node-slow node3 ib1");
            assertThat(result.stderr())
                    .containsSubsequence("checks passed", "Estimate: 12 rounds of up to 2 pairs on 2 rails")
                    .containsSubsequence("Estimate", "All pairs 4/48", "Good nodes: 3 of 4");
            assertThat(result.output().lines())
                    .hasSizeLessThanOrEqualTo(60)
                    .noneMatch(line -> line.startsWith("TASK ["));
            assertThat(result.stdout()).contains("Slow when sending", "Allreduce (imb on node1, node2, node4)");
            assertThat(run.results().resolve("good-nodes.txt")).hasContent("node1\nnode2\nnode4\n");
            assertThat(run.results().resolve("bad-nodes.txt")).content().startsWith("node3\t[node-slow] ib1: ");
            assertThat(run.results().resolve("tickets/node3.md")).content().contains("over ib1", "Final:");
            assertThat(result.stdout()).contains("scontrol update NodeName=node3 State=DRAIN");

            Path again = folder.resolve("again");
            Project.runner("acceptance", "-i", run.results().resolve("good-nodes.yaml"), "--results", again)
                    .arguments("-t", "sweep", "-e", "fabric_interface=ib1 pairs=1")
                    .run()
                    .assertSuccess();
            assertThat(RunFile.read(again).verdict()).isEqualTo(Verdict.ACCEPT);
            assertThat(again.resolve("good-nodes.txt")).hasContent("node1\nnode2\nnode4\n");
        }
    }

    @Test
    void onlyALabGetsShortLaunchesAndNotEveryClusterBehindATunnel() throws IOException {
        try (TestLab lab = TestLab.start(2)) {
            Object[] plan = {"-v", "--check", "-t", "sweep", "-e", "target=lab paths=tcp"};
            Object[] everyStep = {"-v", "--check", "--skip-tags", "setup", "-e", "target=lab paths=tcp"};
            assertThat(acceptance(LabRun.in(lab, folder), plan)
                            .run()
                            .assertSuccess()
                            .output())
                    .contains("-s 1048576");
            assertThat(LabRun.in(lab, folder)
                            .playbook("ucx-perftest", everyStep)
                            .run()
                            .assertSuccess()
                            .output())
                    .contains("-s 1048576 ")
                    .doesNotContain("-s 104857600");

            lab.nodes().forEach(node -> lab.output(node, "sudo ip link set ib0 down name fabric0"));

            assertThat(acceptance(LabRun.in(lab, folder), plan)
                            .run()
                            .assertSuccess()
                            .output())
                    .contains("-s 8388608")
                    .doesNotContain("-s 1048576");
            assertThat(LabRun.in(lab, folder)
                            .playbook("burn-in", plan)
                            .run()
                            .assertSuccess()
                            .output())
                    .contains("-s 8388608 -n 4000");
            assertThat(LabRun.in(lab, folder)
                            .playbook("ucx-perftest", everyStep)
                            .run()
                            .assertSuccess()
                            .output())
                    .contains("-s 104857600");
        }
    }

    @Test
    @Tag("full")
    void aDeadNodeAndAHungPairDoNotKeepItFromASlowLink() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(4, 1))) {
            String hang = "iifname ib0 ip saddr 10.78.0.1 meta length > 1500 drop";
            lab.ssh("node2", "sudo nft -f -")
                    .input("table ip fault { chain in { type filter hook input priority 0; " + hang + "; }; }\n")
                    .run()
                    .assertSuccess();
            slowDown(lab, "node2", "ib0", "10.78.0.3");
            LabRun run = LabRun.in(lab, folder);

            try (Exec.Running sweep = acceptance(run, "-v", "-t", "sweep", "-e", "timeout=5 pairs=all")
                    .start()) {
                sweep.awaitOutput("All pairs 2/12");
                lab.run("node4", "sudo poweroff");
                sweep.finish().assertExit(10);
            }

            assertThat(blame(run))
                    .containsExactlyInAnyOrder(
                            "node-dead node4", "link-dead node1, node2 ib0", "link-slow node2, node3 ib0");

            LabRun afterwards = LabRun.in(lab, folder);
            Exec.Result result = acceptance(afterwards, "-t", "sweep", "-l", "node1,node3,node4")
                    .arguments("-e", "ansible_become_password=made-up-secret")
                    .run()
                    .assertExit(4);
            assertThat(blame(afterwards)).containsExactly("node-dead node4");
            assertThat(result.stderr()).contains("Good nodes: 2 of 3");
            assertThat(afterwards.results().resolve("good-nodes.yaml"))
                    .content()
                    .contains("node1:", "node3:")
                    .doesNotContain("node4", "made-up-secret");
        }
    }
}
