package dev.fabricbench.cli.sweep;

import static dev.fabricbench.cli.sweep.SweptLab.acceptance;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.cli.benchmark.LabRun;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a verdict to tickets, a repair and the recheck. */
class RepairIT {
    @TempDir
    Path folder;

    @Test
    @Tag("full")
    void aRecheckClearsTheNodeThatWasMendedAndLeavesTheOthersAlone() throws IOException {
        try (TestLab lab = TestLab.start(SweptLab.spec(7, 1))) {
            List.of("node2", "node3").forEach(node -> SweptLab.slowDown(lab, node, "ib0", "0.0.0.0/0"));
            LabRun first = LabRun.in(lab, folder);

            Exec.Result verdict = acceptance(first, "-t", "sweep").run().assertExit(10);

            assertThat(verdict.stdout())
                    .contains("scontrol update NodeName=node2,node3 State=DRAIN Reason='fabricbench: node-slow'");
            assertThat(first.results().resolve("tickets/node2.md"))
                    .content()
                    .contains("| Instance id | lab-", "ucx_perftest", "Final:", "The same test without this node");

            lab.output(
                    "node2", "sudo tc qdisc replace dev ib0 root handle 2: tbf rate 80mbit burst 30000 latency 200ms");
            lab.run("node7", "sudo poweroff");
            LabRun second = LabRun.in(lab, folder);

            acceptance(second, "-t", "sweep", "-e", "recheck=" + first.results())
                    .run()
                    .assertExit(10);

            Path merged = second.results();
            assertThat(Files.readAllLines(merged.resolve("good-nodes.txt")))
                    .containsExactlyInAnyOrder("node1", "node2", "node4", "node5", "node6", "node7");
            assertThat(merged.resolve("good-nodes.yaml")).content().contains("ansible_port: " + lab.port("node7"));
            assertThat(Files.readAllLines(merged.resolve("bad-nodes.txt")))
                    .singleElement()
                    .asString()
                    .startsWith("node3\t[node-slow] ib0: ");
            assertThat(merged.resolve("tickets").toFile().list()).containsExactly("node3.md");
        }
    }
}
