package dev.fabricbench.cli.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Azure role's decisions, on made-up files. GuestsIT runs the whole role. */
class AzureSetupIT {
    private static final Path FILES = Project.ROOT.resolve("playbooks/roles/azure_node/files");

    @TempDir
    private Path folder;

    @Test
    void findsTheInterfaceByLinkLayerAndNotByName() throws IOException {
        adapter("mlx5_0", "Ethernet", "4: ACTIVE", "enP1s1", 1);
        adapter("mlx5_1", "InfiniBand", "4: ACTIVE", "ibP264s182277", 32);

        assertThat(findInterface().assertSuccess().stdout()).isEqualTo("ibP264s182277\n");
    }

    @Test
    void saysWhyThereIsNoInterface() throws IOException {
        adapter("mlx5_0", "Ethernet", "4: ACTIVE", "enP1s1", 1);
        assertThat(findInterface().assertExit(1).stderr()).contains("no InfiniBand device");

        adapter("mlx5_1", "InfiniBand", "1: DOWN", "ib0", 32);
        assertThat(findInterface().assertExit(1).stderr()).contains("port of mlx5_1 is '1: DOWN'");
    }

    @Test
    void turnsOnTheTwoKeysAndKeepsTheAgentsOtherSettings() throws IOException {
        String rendered = renderAgentSettings("""
                # Enable RDMA management: OS.EnableRDMA=y turns it on
                # OS.EnableRDMA=y
                OS.EnableRDMAx=n

                HttpProxy.Host={{ not.a.template }}
                """);

        assertThat(rendered).isEqualTo("""
                # Enable RDMA management: OS.EnableRDMA=y turns it on
                OS.EnableRDMA=y
                OS.EnableRDMAx=n

                HttpProxy.Host={{ not.a.template }}
                OS.CheckRdmaDriver=y
                """);
        assertThat(renderAgentSettings(rendered)).isEqualTo(rendered);
        assertThat(renderAgentSettings("OS.CheckRdmaDriver = n\nOS.EnableRDMA=n\n"))
                .isEqualTo("OS.CheckRdmaDriver=y\nOS.EnableRDMA=y\n");
    }

    @Test
    void asksFirewalldOnlyForTheAddressesThatItLacks() throws IOException {
        Path firewall = write("bin/firewall-cmd", """
                #!/bin/sh
                case $* in *--list-sources) echo 10.0.0.4 10.0.0.55 ;; *) echo "$*" >>"$0.calls" ;; esac
                """);
        firewall.toFile().setExecutable(true);
        Map<String, String> path = Map.of("PATH", firewall.getParent() + ":" + System.getenv("PATH"));

        Exec.Result known = Exec.of("sh", FILES.resolve("trust.sh"), "10.0.0.4")
                .environment(path)
                .run();
        Exec.of("sh", FILES.resolve("trust.sh"), "10.0.0.4", "10.0.0.5")
                .environment(path)
                .run()
                .assertSuccess();

        assertThat(known.assertSuccess().stdout()).isEmpty();
        assertThat(folder.resolve("bin/firewall-cmd.calls")).hasContent("""
                --quiet --permanent --zone=trusted --add-source=10.0.0.5
                --quiet --zone=trusted --add-source=10.0.0.5
                """);
    }

    private Exec.Result findInterface() {
        return Exec.of("sh", FILES.resolve("ipoib-interface.sh"), folder, 0).run();
    }

    private void adapter(String name, String linkLayer, String state, String netdev, int type) throws IOException {
        String device = "class/infiniband/" + name;
        write(device + "/ports/1/link_layer", linkLayer + "\n");
        write(device + "/ports/1/state", state + "\n");
        write(device + "/device/net/" + netdev + "/type", type + "\n");
    }

    private String renderAgentSettings(String current) throws IOException {
        Path settings = write("waagent.conf", current);
        Path playbook = write("render.yaml", """
                - hosts: localhost
                  gather_facts: false
                  vars_files: "{{ project }}/playbooks/roles/azure_node/defaults/main.yaml"
                  tasks:
                    - slurp: {src: "{{ playbook_dir }}/waagent.conf"}
                      register: current
                    - template: {src: "{{ project }}/templates/waagent.conf.j2", dest: "{{ playbook_dir }}/waagent.conf"}
                      vars:
                        waagent_lines: "{{ (current.content | b64decode).splitlines() }}"
                        waagent_settings: "{{ azure_agent_settings }}"
                """);
        Project.runner(playbook, "-i", write("hosts", "localhost ansible_connection=local\n"))
                .arguments("-e", "project='" + Project.ROOT + "'")
                .run()
                .assertSuccess();
        return Files.readString(settings);
    }

    private Path write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), content);
    }
}
