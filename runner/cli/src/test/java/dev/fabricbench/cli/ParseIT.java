package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.bench.results.store.RunFile;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParseIT {
    @Test
    void aFailedLaunchsLogGivesTheFindingsThatTheLaunchGave(@TempDir Path folder) throws IOException {
        Path playbook = Files.writeString(folder.resolve("too-large.yaml"), """
                - hosts: nodes
                  gather_facts: false
                  tasks:
                    - fabricbench.benchmark: {tool: imb, args: pingpong -msglog 27:28 -iter 2 -mem 0.01, paths: [tcp], launches: 1}
                """);
        Path results = folder.resolve("results");
        Programs.conda("impi", "mpirun");
        try (TestLab lab = TestLab.start(2)) {
            Project.runner(playbook, "-i", lab.inventory(), "--results", results)
                    .run()
                    .assertExit(2);
        }
        Launch launch = RunFile.read(results).launches().get(0);

        String parsed = Project.runner("parse", "imb", results.resolve(launch.raw()), "--json")
                .run()
                .assertSuccess()
                .stdout();

        assertThat(launch.findings()).extracting(Finding::code).contains("size-skipped");
        assertThat(Json.MAPPER.readTree(parsed).get("findings")).isEqualTo(Json.MAPPER.valueToTree(launch.findings()));
    }
}
