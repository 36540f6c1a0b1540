package dev.fabricbench.cli.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nodes with several adapters in one network, as Azure's agent addresses them on HBv5 and the ND sizes. */
class SharedSubnetIT {
    private static final int RAILS = 3;

    @TempDir
    private Path folder;

    @Test
    void eachRailCarriesItsOwnTrafficOnceTheRoleHasRun() throws IOException {
        Path playbook = Files.writeString(folder.resolve("rails.yaml"), """
                - hosts: nodes
                  gather_facts: false
                  tasks:
                    - include_role: {name: azure_node, tasks_from: rails}
                      vars: {azure_interface: ib0}
                """);
        try (TestLab lab = TestLab.start(LabSpec.of(2).withFabricInterfaces(RAILS))) {
            joinTheRails(lab);
            Exec route = Project.runner(playbook, "-i", lab.inventory())
                    .environment("ANSIBLE_ROLES_PATH", Project.ROOT.resolve("playbooks/roles"));
            assertThat(imb(lab, "before").assertExit(10).output()).contains("contradicted");

            assertThat(route.run().assertSuccess().stdout()).containsPattern("node1 .* changed=1 ");
            assertThat(route.run().assertSuccess().stdout()).containsPattern("node1 .* changed=0 ");

            assertThat(imb(lab, "after").assertSuccess().output()).contains("proven");
            for (int rail = 0; rail < RAILS; rail++) {
                assertThat(lab.output(
                                        "node1",
                                        "ip route get 10.78.%s.2; ip route get 10.78.0.2 from 10.78.%1$s.1"
                                                .formatted(rail))
                                .lines())
                        .filteredOn(line -> line.contains(" dev "))
                        .hasSize(2)
                        .map(line -> line.replaceFirst(".* dev (\\S+).*", "$1"))
                        .containsOnly("ib" + rail);
            }
        }
    }

    @Test
    void aSilentPeerFailsSetUpUnlessASweepFollows() throws IOException {
        Path playbook = Files.writeString(folder.resolve("peers.yaml"), """
                - hosts: nodes
                  gather_facts: false
                  tasks:
                    - set_fact: {azure_address: "10.78.0.{{ inventory_hostname[-1] }}"}
                    - include_role: {name: azure_node, tasks_from: peers}
                      vars: {azure_interface: ib0, azure_ping_wait: 0}
                """);
        try (TestLab lab = TestLab.start(2)) {
            lab.output("node2", "sudo ip link set ib0 down");
            Exec ping = Project.runner(playbook, "-i", lab.inventory())
                    .environment("ANSIBLE_ROLES_PATH", Project.ROOT.resolve("playbooks/roles"));

            assertThat(ping.run().assertExit(2).stdout()).contains("No answer over ib0 from 10.78.0.2");
            assertThat(ping.arguments("-e", "install_may_fail=true")
                            .run()
                            .assertSuccess()
                            .stdout())
                    .containsPattern("node1 .* ignored=1");
        }
    }

    /** One switch for all rails, and a /16 on each interface. The last is addressed first, and so owns the route. */
    private static void joinTheRails(TestLab lab) {
        for (String node : lab.nodes()) {
            String number = node.substring("node".length());
            StringBuilder commands = new StringBuilder(
                    "link set ib0 down\nlink set ib0 name uplink\naddress flush dev uplink\nlink set uplink arp off up\n");
            for (int rail = RAILS - 1; rail >= 0; rail--) {
                commands.append(rail == 0 ? "" : "link delete ib" + rail + "\n")
                        .append("link add ib%s link uplink up type macvlan\n".formatted(rail))
                        .append("address add 10.78.%s.%s/16 dev ib%1$s\n".formatted(rail, number));
            }
            lab.ssh(node, "sudo ip -batch -").input(commands.toString()).run().assertSuccess();
        }
    }

    private Exec.Result imb(TestLab lab, String results) {
        return Project.runner("imb", "-i", lab.inventory(), "--results", folder.resolve(results))
                .arguments(
                        "-e",
                        "mpi_home='"
                                + Programs.conda("impi", "IMB-MPI1").getParent().getParent() + "'")
                .arguments("-e", "paths=fabric-tcp launches=1 args='pingpong -msglog 22:23 -iter 10'")
                .run();
    }
}
