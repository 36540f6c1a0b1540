package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabCommandIT {
    @TempDir
    Path temporary;

    @Test
    void aLabOutlivesItsCommandAndServesPlaybooks() throws IOException {
        TestLab.assumeLinux();
        Path folder = temporary.resolve("my lab");
        Path playbook = Files.writeString(
                temporary.resolve("play.yaml"), "- {hosts: nodes, tasks: [debug: {var: ansible_hostname}]}");

        Exec.Result up = Project.runner("lab", "up", 2, folder, "--rate", "eth0=1gbit")
                .run()
                .assertSuccess();
        List<ProcessHandle> processes = TestLab.processesIn(folder);
        try {
            assertThat(up.stdout()).contains("2 nodes, with links limited to eth0=1gbit");
            assertThat(Project.runner(playbook, "-i", folder.resolve("inventory.ini"))
                            .run()
                            .assertSuccess()
                            .stdout())
                    .contains("\"node1\"", "\"node2\"");
        } finally {
            Project.runner("lab", "down", folder).run().assertSuccess();
        }
        assertThat(processes).noneMatch(ProcessHandle::isAlive);
        assertThat(folder).doesNotExist();
    }

    @Test
    void mistakesGetOneLine() {
        assertThat(Cli.run("lab", "up", 0, temporary))
                .isEqualTo(new Cli(1, "", "error: a lab has 1 to 250 nodes, not 0.\n"));
        assertThat(Cli.run("lab", "down", temporary).err())
                .contains("nothing was removed")
                .hasLineCount(1);
        assertThat(Cli.run("lab").exitCode()).isEqualTo(1);
    }
}
