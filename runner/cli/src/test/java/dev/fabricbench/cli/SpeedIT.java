package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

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
    void thisJvmTakesTheCompilerDirectives() {
        Exec.Result run = Exec.of(Project.JAVA, "--add-opens=jdk.management/com.sun.management.internal=ALL-UNNAMED")
                .arguments("-XX:+PrintCompilation", "-jar", Project.RUNNER_JAR)
                .arguments("--syntax-check", SPEED.resolve("site.yml"))
                .run();

        assertThat(run.assertSuccess().stdout()).contains("### Excluding compile");
    }
}
