package dev.fabricbench.cli.sweep;

import static dev.fabricbench.cli.sweep.SweptLab.acceptance;
import static dev.fabricbench.cli.sweep.SweptLab.blame;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.cli.benchmark.LabRun;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Acceptance's collective with the real IMB, and faults that no pair of the sweep shows. */
class CollectiveIT {
    @TempDir
    Path folder;

    @Test
    void namesTheNodeWhoseRankFailsAndStatesTheOneThatLacksTheProgram() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(4, 1))) {
            wrapImb(lab, "node2", "exit 1");
            lab.output("node4", "rm imb");
            LabRun run = LabRun.in(lab, folder);

            acceptance(run, "-t", "setup,collective", "-e", "imb_path=~/imb")
                    .run()
                    .assertExit(10);

            assertThat(blame(run)).containsExactly("collective-failed node2");
            assertThat(run.results().resolve("tickets/node2.md")).content().contains("mpirun", "without this node");
            assertThat(run.stored().findings())
                    .filteredOn(finding -> finding.code().equals("step-skipped"))
                    .extracting(Finding::message)
                    .singleElement()
                    .asString()
                    .contains("did not run on every node", "node4");
        }
    }

    @Test
    @Tag("full")
    void aNodeThatHangsItLeavesTheGoodListAndASweepAloneDoesNotClearIt() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(4, 1))) {
            wrapImb(lab, "node3", "sleep 600");
            LabRun run = LabRun.in(lab, folder);

            acceptance(run, "-e", "imb_path=~/imb timeout=10").run().assertExit(10);

            assertThat(blame(run)).containsExactly("collective-failed node3");
            assertThat(run.results().resolve("good-nodes.txt")).hasContent("node1\nnode2\nnode4\n");
            lab.assertIdle();

            LabRun recheck = LabRun.in(lab, folder);
            acceptance(recheck, "-t", "sweep", "-e", "recheck=" + run.results())
                    .run()
                    .assertSuccess();
            assertThat(recheck.results().resolve("bad-nodes.txt")).content().startsWith("node3\t[collective-failed]");
        }
    }

    @Test
    @Tag("full")
    void namesASlowNode() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(4, 1).withRate("node3:ib0=20mbit"))) {
            LabRun run = LabRun.in(lab, folder);

            acceptance(run, "-t", "setup,collective", "-e", "launches=1 quick_checks=skip")
                    .run()
                    .assertExit(10);

            assertThat(blame(run)).containsExactly("collective-slow node3");
        }
    }

    @Test
    @Tag("full")
    void nodesWithGpusAndNeitherProgramAreAcceptedWithTheGapsStated() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(2, 1))) {
            LabRun run = LabRun.in(lab, folder);

            acceptance(run, "--skip-tags", "doctor", "-e", "{all_have_gpus: true, imb_path: /absent/imb}")
                    .run()
                    .assertSuccess();

            assertThat(run.stored().steps()).extracting(Step::tool).containsExactly("ucx_perftest");
            assertThat(run.stored().steps().get(0).options().get("args"))
                    .as("Debian's UCX has no CUDA")
                    .contains("-m host");
            assertThat(run.stored().findings())
                    .filteredOn(finding -> finding.code().equals("step-skipped"))
                    .hasSize(2);
        }
    }

    /** Gives every node a script ~/imb, which on one node does something else than start IMB. */
    private static void wrapImb(TestLab lab, String bad, String instead) {
        for (String node : lab.nodes()) {
            lab.ssh(node, "cat >imb && chmod +x imb")
                    .input("#!/bin/sh\n" + (node.equals(bad) ? instead : "exec IMB-MPI1 \"$@\"") + "\n")
                    .run()
                    .assertSuccess();
        }
    }
}
