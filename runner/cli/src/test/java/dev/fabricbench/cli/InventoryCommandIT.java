package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Ansible reads what {@code inventory} prints. */
class InventoryCommandIT {
    @TempDir
    private Path folder;

    @Test
    void ansibleReachesALabsNodesAndChecksTheirKeysAgainstTheRunnersPins() throws IOException {
        Path lab = folder.resolve("lab");
        Project.runner("lab", "up", 1, lab).run().assertSuccess();
        try {
            Path ofLab = lab.resolve("inventory.ini");
            ansible(export(ofLab)).assertSuccess();

            // Without a file of its own for the keys, the node is pinned by its instance, as a cloud's is.
            Path likeACloud = Files.writeString(
                    folder.resolve("cloud.ini"),
                    Files.readString(ofLab).replaceAll("-o UserKnownHostsFile=\\S+", "-o ControlPath=none"));
            Path playbook = Files.writeString(
                    folder.resolve("ping.yaml"), "- {hosts: nodes, gather_facts: false, tasks: [ping: {}]}");
            Project.runner(playbook, "-i", likeACloud)
                    .environment("XDG_STATE_HOME", folder)
                    .run()
                    .assertSuccess();
            Path exported = export(likeACloud);
            Path pins = folder.resolve("fabricbench/known_hosts");
            String pinned = Files.readString(pins);
            ansible(exported).assertSuccess();
            assertThat(pins).hasContent(pinned);

            String otherKey = Files.readString(lab.resolve("id_ed25519.pub"));
            Files.writeString(pins, pinned.substring(0, pinned.indexOf(' ') + 1) + otherKey);
            assertThat(ansible(exported).assertExit(4).output()).contains("Host key verification failed");
        } finally {
            Project.runner("lab", "down", lab).run().assertSuccess();
        }
    }

    @Test
    void theSitesArgumentsForSshAreKeptForItsOwnHostsOnly() throws IOException {
        Path config = Files.writeString(folder.resolve("ansible.cfg"), "[ssh_connection]\nssh_args = -J login");
        Path inventory = Files.writeString(folder.resolve("in.ini"), "own\nours fabricbench_managed=true");

        Cli cli = Cli.runWith(Map.of("ANSIBLE_CONFIG", config.toString()), List.of("inventory", "-i", inventory));

        Inventory printed = Inventory.parse(cli.out(), "output");
        assertThat(printed.variables("own").get("ansible_ssh_args")).asString().startsWith("-J login ");
        assertThat(printed.variables("ours").get("ansible_ssh_args")).asString().doesNotContain("login");
    }

    @Test
    void valuesKeepTheirTypesAndPasswordsStayBehind() throws IOException {
        Path inventory = Files.writeString(folder.resolve("in.yaml"), """
                gpu:
                  vars: {ansible_connection: local, ansible_become_password: hunter2}
                  children:
                    rack: {hosts: {a: {mode: "0644", word: "yes", ports: [1, 2.5], raw: !unsafe "{{ x }}", made: "{{ word }}"}}}
                """);
        Path exported = export(inventory);

        assertThat(exported).content().doesNotContain("hunter2");
        assertThat(ansible(exported, "gpu", "debug: {msg: '={{ [mode, word, ports, raw, made, group_names] }}'}")
                        .assertSuccess()
                        .stdout())
                .contains("=['0644', 'yes', [1, 2.5], '{{ x }}', 'yes', ['gpu', 'rack']]");
    }

    private Path export(Path inventory) throws IOException {
        return Files.writeString(
                folder.resolve("nodes.yaml"),
                Project.runner("inventory", "-i", inventory)
                        .environment("XDG_STATE_HOME", folder)
                        .run()
                        .assertSuccess()
                        .stdout());
    }

    private Exec.Result ansible(Path inventory) throws IOException {
        return ansible(inventory, "nodes", "copy: {content: x, dest: /tmp/x}");
    }

    /** With the settings by which many sites turn the checking of host keys off. */
    private Exec.Result ansible(Path inventory, String group, String task) throws IOException {
        Path playbook = Files.writeString(
                folder.resolve("play.yaml"), "- {hosts: " + group + ", gather_facts: false, tasks: [" + task + "]}");
        return Exec.of(Programs.conda("ansible", "ansible-playbook"), "-i", inventory, playbook)
                .environment(Map.of(
                        "ANSIBLE_HOME",
                        folder.toString(),
                        "LC_ALL",
                        "C.UTF-8",
                        "ANSIBLE_PYTHON_INTERPRETER",
                        "/usr/bin/python3",
                        "ANSIBLE_SSH_CONTROL_PATH",
                        "none",
                        "ANSIBLE_HOST_KEY_CHECKING",
                        "false",
                        "ANSIBLE_SSH_ARGS",
                        "-o UserKnownHostsFile=/dev/null"))
                .run();
    }
}
