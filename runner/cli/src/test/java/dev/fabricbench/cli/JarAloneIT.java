package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** runner.jar, copied to a folder that holds nothing else. */
class JarAloneIT {
    private Path folder;

    @BeforeEach
    void copyTheJar(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("some where"));
        Files.copy(Project.RUNNER_JAR, folder.resolve("runner.jar"));
    }

    @Test
    void startsALabAndRunsABundledPlaybookByName() {
        TestLab.assumeLinux();
        Programs.onPath("ucx_perftest");

        runner("ucx-perftest", "--lab", 2, "--skip-tags", "latency", "-e", "launches=1", "--results", "run");

        assertThat(folder.resolve("run/results.csv")).content().contains("ucx_perftest", "fabric-tcp");
    }

    @Test
    void writesCopiesOfAllPlaybooksThatLoadByThemselves() throws IOException {
        List<String> playbooks;
        try (Stream<Path> files = Files.list(Project.ROOT.resolve("playbooks"))) {
            playbooks = files.map(file -> "mine/playbooks/" + file.getFileName())
                    .filter(name -> name.endsWith(".yaml"))
                    .toList();
        }

        runner("init", "mine");

        assertThat(playbooks).contains("mine/playbooks/imb.yaml");
        assertThat(folder.resolve("mine/templates/hostlist.j2"))
                .hasSameBinaryContentAs(Project.ROOT.resolve("templates/hostlist.j2"));
        runner(Stream.concat(Stream.of("--syntax-check"), playbooks.stream()).toArray());
    }

    private void runner(Object... arguments) {
        Exec.of(Project.JAVA, "-XX:TieredStopAtLevel=1", "-jar", "runner.jar")
                .arguments(arguments)
                .directory(folder)
                .run()
                .assertSuccess();
    }
}
