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
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The means by which speed is gained and measured. Nothing here depends on how fast the machine is. */
class SpeedIT {
    private static final Path SPEED = Project.ROOT.resolve("scripts/speed");

    @Test
    void benchFindsThatRunnerAndFloorLeaveTheSameFiles() {
        TestLab.assumeLinux();
        Programs.onPath("time");

        Exec.Result bench = Exec.of(Project.ROOT.resolve("scripts/bench"), "--jar", Project.RUNNER_JAR)
                .arguments("--rows", 2, "--tools", "runner,floor", "--runs", 1)
                .run();

        assertThat(bench.assertSuccess().stdout()).contains("| 2 nodes | runner | 1 |", "|  | floor | 1 |");
    }

    @Test
    void tableJudgesMediansAndTheLargestMemory() {
        String times = """
                2 nodes\trunner\t9.00\t1\t1000
                2 nodes\tansible\t19.00\t1\t1000
                2 nodes\trunner\t2.00\t1\t1000
                2 nodes\trunner\t1.00\t1\t1000
                128 nodes\trunner\t10.00\t1\t250000
                128 nodes\trunner\t10.00\t1\t1000
                3 launches\trunner\t2.00\t1\t1000
                30 launches\trunner\t25.00\t1\t1500
                """;

        assertThat(Exec.of("awk", "-f", SPEED.resolve("table.awk"))
                        .environment("LC_ALL", "C")
                        .input(times)
                        .run()
                        .stdout())
                .contains(
                        "| 2 nodes | runner | 3 | 2.00 | 1.00 to 9.00 |",
                        "| 2 nodes: Ansible / runner | at least 10x | 9.50x | **missed** |",
                        "| 128 nodes: peak memory | under 512 MB | 256 MB | met |",
                        "| 30 launches / 3: time | at most 10x | 12.50x | **missed** |",
                        "| 30 launches / 3: memory | at most 10x | 1.50x | met |");
    }

    @Test
    void theLauncherMakesItsClassDataArchiveOnceARunHasReachedAHost(@TempDir Path folder) throws IOException {
        Path home = Files.createDirectory(folder.resolve("release"));
        Files.copy(Project.RUNNER_JAR, home.resolve("runner.jar"));
        Path launcher = Files.copy(Project.ROOT.resolve("scripts/release/fabricbench"), home.resolve("fabricbench"));
        Path playbook = Files.writeString(
                folder.resolve("ping.yaml"), "[{hosts: all, gather_facts: false, tasks: [{command: 'true'}]}]");
        BiFunction<String, List<Object>, Exec.Result> launch = (options, arguments) -> Exec.of("sh", launcher)
                .arguments(arguments.toArray())
                .environment(Map.of(
                        "XDG_CACHE_HOME", folder.resolve("a cache").toString(), "FABRICBENCH_JAVA_OPTS", options))
                .directory(folder)
                .run()
                .assertSuccess();
        String mainIsShared = Main.class.getName() + " source: shared objects file";

        launch.apply("", List.of("--version"));
        assertThat(launch.apply("-Xlog:class+load", List.of("--version")).stdout())
                .doesNotContain(mainIsShared);
        launch.apply("", List.of("-i", "here,", "-c", "local", playbook));

        assertThat(launch.apply("", List.of("--version")).output()).matches("fabricbench \\S+ \\(.*\\)\n");
        assertThat(launch.apply("-Xlog:class+load", List.of("--version")).stdout())
                .contains(mainIsShared);
        assertThat(folder.resolve("a cache/fabricbench/class-data").toFile().list())
                .hasSize(1);
    }
}
