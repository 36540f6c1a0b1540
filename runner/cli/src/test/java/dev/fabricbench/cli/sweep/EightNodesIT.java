package dev.fabricbench.cli.sweep;

import static dev.fabricbench.cli.sweep.SweptLab.acceptance;
import static dev.fabricbench.cli.sweep.SweptLab.blame;
import static dev.fabricbench.cli.sweep.SweptLab.halved;
import static dev.fabricbench.cli.sweep.SweptLab.slowDown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.cli.benchmark.LabRun;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each fault is named exactly, and none is named where there is none. */
@Tag("full")
class EightNodesIT {
    private final LabSpec healthy = SweptLab.spec(8, 1);

    @TempDir
    Path folder;

    @Test
    void oneSlowNode() throws IOException {
        try (TestLab lab = TestLab.start(healthy.withRate(halved("node5")))) {
            assertThat(sweep(lab, 10)).containsExactly("node-slow node5 ib0");
        }
    }

    @Test
    void aNodeThatOnlySendsSlowly() throws IOException {
        try (TestLab lab = TestLab.start(healthy)) {
            slowDown(lab, "node2", "ib0", "0.0.0.0/0");

            assertThat(sweep(lab, 10)).containsExactly("node-slow node2 ib0");
        }
    }

    @Test
    void aNodeThatOnlyReceivesSlowly() throws IOException {
        try (TestLab lab = TestLab.start(healthy)) {
            lab.nodes().forEach(node -> slowDown(lab, node, "ib0", "10.78.0.7"));

            assertThat(sweep(lab, 10)).containsExactly("node-slow node7 ib0");
        }
    }

    @Test
    void twoSlowNodes() throws IOException {
        try (TestLab lab = TestLab.start(healthy.withRates(List.of(halved("node1"), halved("node6"))))) {
            assertThat(sweep(lab, 10)).containsExactlyInAnyOrder("node-slow node1 ib0", "node-slow node6 ib0");
        }
    }

    @Test
    void oneSlowLink() throws IOException {
        try (TestLab lab = TestLab.start(healthy)) {
            slowDown(lab, "node3", "ib0", "10.78.0.8");
            slowDown(lab, "node8", "ib0", "10.78.0.3");

            assertThat(sweep(lab, 10)).containsExactly("link-slow node3, node8 ib0");
        }
    }

    @Test
    void aHealthyLabIsAcceptedTenTimes() throws IOException {
        try (TestLab lab = TestLab.start(healthy)) {
            for (int time = 0; time < 10; time++) {
                assertThat(sweep(lab, 0)).isEmpty();
            }
        }
    }

    private List<String> sweep(TestLab lab, int exitCode) throws IOException {
        LabRun run = LabRun.in(lab, folder);
        acceptance(run, "-t", "sweep").run().assertExit(exitCode);
        return blame(run);
    }
}
