package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real ucx_perftest over rate-limited links. */
class CompareIT {
    private static final String PLAYBOOK = """
            - hosts: nodes
              gather_facts: false
              tasks:
                - name: Bandwidth
                  fabricbench.benchmark:
                    tool: ucx_perftest
                    args: -t tag_bw -s 262144 -n 48 -w 2
                    paths: [fabric-tcp]
                    launches: 5
            """;

    @TempDir
    Path folder;

    @Test
    @Tag("full")
    void flagsALinkSlowedByAFifthAndPassesAnUnchangedOne() throws IOException {
        Files.writeString(folder.resolve("bandwidth.yaml"), PLAYBOOK);
        measure("ib0=100mbit", "old", "unchanged");
        measure("ib0=80mbit", "slowed");

        assertThat(compareWith("unchanged").assertExit(0).stdout()).contains("No regression");
        assertThat(compareWith("slowed").assertExit(10).stdout())
                .contains("worse", "Regression in fabric-tcp tag_bw bandwidth");
    }

    private void measure(String rate, String... runs) {
        try (TestLab lab = TestLab.start(LabSpec.of(2).withRate(rate))) {
            for (String run : runs) {
                Project.runner(
                                folder.resolve("bandwidth.yaml"),
                                "-i",
                                lab.inventory(),
                                "--results",
                                folder.resolve(run))
                        .run()
                        .assertSuccess();
            }
            lab.assertIdle();
        }
    }

    private Exec.Result compareWith(String run) {
        return Project.runner("compare", folder.resolve("old"), folder.resolve(run))
                .run();
    }
}
