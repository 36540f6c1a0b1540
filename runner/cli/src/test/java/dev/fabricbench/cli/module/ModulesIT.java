package dev.fabricbench.cli.module;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fabricbench.lab.Accounts;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs SSH, sudo and real users. Ansible runs a playbook on one lab node, and the runner on its twin. */
class ModulesIT {
    private static final Path PLAYBOOKS =
            Path.of("src/test/resources/dev/fabricbench/cli/module/lab").toAbsolutePath();

    private static TestLab lab;

    @TempDir
    private Path out;

    @BeforeAll
    static void startLab() {
        lab = TestLab.start(LabSpec.of(2).withRealUsers());
    }

    @AfterAll
    static void stopLab() {
        if (lab != null) {
            lab.close();
        }
    }

    @Test
    void gathersTheFactsThatAnsibleGathers() throws IOException {
        assertThat((Object) report(runner("facts.yaml", "node1"))).isEqualTo(report(ansible("facts.yaml", "node1")));
    }

    @Test
    void becomesAndSetsOwnersAsAnsibleDoes() throws IOException {
        Object[] guarded = {"-K", "-e", "ansible_user=" + Accounts.GUARDED_USER};
        JsonNode expected =
                report(ansible("owners.yaml", "node1").arguments(guarded).input(Accounts.PASSWORD + "\n"));

        assertThat((Object)
                        report(runner("owners.yaml", "node2").arguments(guarded).input(Accounts.PASSWORD + "\n")))
                .isEqualTo(expected);
    }

    @Test
    void rebootsAsAnsibleDoes() throws IOException {
        assertThat((Object) report(runner("reboot.yaml", "node2"))).isEqualTo(report(ansible("reboot.yaml", "node1")));
    }

    @Test
    void aFullDiskLeavesNoHalfWrittenFile() throws IOException {
        Files.write(out.resolve("large"), new byte[3_000_000]);

        assertThat(runner("full-disk.yaml", "node2").run().assertSuccess().stdout())
                .contains("No space left on device");
    }

    @Test
    void setsUpASystemAndThenChangesNothing() {
        assertThat(runner("system.yaml", "node2").run().assertSuccess().stdout())
                .contains("changed=9");
        assertThat(runner("system.yaml", "node2").run().assertSuccess().stdout())
                .contains("changed=0");
    }

    private JsonNode report(Exec run) throws IOException {
        run.limit(Duration.ofMinutes(5)).run().assertSuccess();
        JsonNode report = new ObjectMapper().readTree(out.resolve("report.json").toFile());
        Files.delete(out.resolve("report.json"));
        return report;
    }

    private Exec runner(String playbook, String node) {
        return Project.runner(PLAYBOOKS.resolve(playbook), "-i", lab.inventory(), "-l", node, "-e", "out=" + out);
    }

    /** Without a terminal of its own, it reads the password from standard input. */
    private Exec ansible(String playbook, String node) {
        return Exec.of("setsid", "--wait", Programs.conda("ansible", "ansible-playbook"), PLAYBOOKS.resolve(playbook))
                .arguments("-i", lab.inventory(), "-l", node, "-e", "out=" + out)
                .environment(Map.of(
                        "LC_ALL", "C.UTF-8",
                        "ANSIBLE_PIPELINING", "true",
                        "ANSIBLE_PYTHON_INTERPRETER", "/usr/bin/python3",
                        "ANSIBLE_SSH_ARGS", "-o ControlMaster=no"));
    }
}
