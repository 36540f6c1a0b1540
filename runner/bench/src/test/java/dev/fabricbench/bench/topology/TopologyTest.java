package dev.fabricbench.bench.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.FakeNode;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.TwoFakeNodes;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TopologyTest extends TwoFakeNodes {
    @BeforeEach
    void addRails() {
        onBoth(node -> node.withInfiniBand("mlx5_0", "ib0").withInfiniBand("mlx5_1", "ib1"));
    }

    @Test
    void knowsNothingUnlessItIsTold() {
        assertThat(leaves(a, b)).isEmpty();
    }

    @Test
    void aHostNamesOneLeafOrOneForEachRail() {
        a.withVariable("fabric_switch", "leaf1");
        b.withVariable("fabric_switch", "mlx5_0=leaf2, mlx5_1:1=leaf3");

        assertThat(leaves(a, b))
                .contains("a mlx5_1 leaf1", "a ib0 leaf1", "b mlx5_0 leaf2", "b mlx5_1 leaf3", "b ib1 leaf3");
        b.withVariable("fabric_switch", "mlx5_0=leaf2,leaf3");
        assertThatThrownBy(() -> leaves(a, b)).hasMessageContaining("b: fabric_switch is one name, or a list");
    }

    @Test
    void aHostsOwnVariableWinsOverTheFile() {
        withFile("SwitchName=s1 Nodes=a,b");
        b.withVariable("fabric_switch", "mine");

        assertThat(leaves(a, b)).contains("a mlx5_0 s1", "b mlx5_0 mine");
    }

    @Test
    void aHostOnSeveralOfSlurmsLeavesHasThemAllOnEachRail() {
        withFile("SwitchName=s2 Nodes=a,b\nSwitchName=s1 Nodes=a\nSwitchName=top Switches=s[1-2]");

        assertThat(leaves(a, b)).contains("a mlx5_0 s1+s2", "a ib1 s1+s2", "b mlx5_1 s2");
    }

    @Test
    void saysWhatTheFileLeavesOut() {
        withFile("""
                Switch 8 "S-00000000000000a0" # "leaf1" base port 0 lid 2 lmc 0
                [1] "H-0000000000000010"[1](10) # "a mlx5_0" lid 1 4xNDR
                """);

        assertThat(leaves(a, b)).hasSize(3).contains("a mlx5_0 leaf1", "a ib0 leaf1");
        assertThat(leaves(a, b).get(2)).startsWith("The leaf switch of a mlx5_1, b is unknown");
    }

    @Test
    void theGuidWinsOverAStaleNameAndTellsSwitchesOfOneNameApart() {
        withFile("""
                Switch 8 "S-00000000000000a0" # "Quantum Mellanox Technologies" base port 0 lid 2 lmc 0
                [1] "H-0000000000000010"[1](10) # "a mlx5_0" lid 1 4xNDR
                Switch 8 "S-00000000000000b0" # "Quantum Mellanox Technologies" base port 0 lid 3 lmc 0
                [1] "H-a088c20300000020"[1](a088c20300000020) # "b mlx5_0" lid 4 4xNDR
                """);
        a.file("sys/class/infiniband/mlx5_0/node_guid", "a088:c203:0000:0020");

        assertThat(leaves(a, b)).contains("a mlx5_0 Quantum Mellanox Technologies 0x00000000000000b0");
    }

    @Test
    void refusesTheFileOfAnotherCluster() {
        withFile("SwitchName=s1 Nodes=gpu[1-8]");

        assertThatThrownBy(() -> leaves(a, b)).hasMessageContaining("topology: none of a, b is in this file");
    }

    /** In the form that Slurm 22.05.8 prints, where the switch above lists all the nodes too. */
    @Test
    void aJobsSwitchesComeFromSlurm() {
        onBoth(node -> node.withVariable("ansible_connection", "slurm"));
        a.program("bin/scontrol", """
                [ "$*" = 'show topology' ] || exit 1
                echo 'SwitchName=s1 Level=0 LinkSpeed=1 Nodes=a'
                echo 'SwitchName=s2 Level=0 LinkSpeed=1 Nodes=b,node[2-3]'
                echo 'SwitchName=top Level=1 LinkSpeed=1 Nodes=a,b,node[2-3] Switches=s[1-2]'
                """);

        assertThat(leaves(a, b)).hasSize(8).contains("a mlx5_0 s1", "b mlx5_1 s2", "b ib0 s2");
    }

    @Test
    void aSlurmThatDoesNotAnswerIsAGapAndNoError() {
        onBoth(node -> node.withVariable("ansible_connection", "slurm"));
        a.program("bin/scontrol", "echo 'Unable to contact slurm controller' >&2; exit 1");

        assertThat(leaves(a, b)).singleElement().asString().contains("failed on a (Unable to contact");
    }

    private void withFile(String text) {
        a.file("topology", text);
        onBoth(node -> node.withVariable("fabric_topology", a.root().resolve("topology")));
    }

    /** Each fabric device that has a leaf, as {@code a mlx5_0 leaf1}, and then the gaps. */
    static List<String> leaves(FakeNode... nodes) {
        List<ProbedHost> hosts = FakeNode.survey(nodes);
        Topology topology = Topology.of(hosts, new Cancellation());
        Stream<String> known = hosts.stream()
                .flatMap(host -> Stream.<Device>concat(
                                host.hardware().fabricPorts().stream(), host.hardware().fabricInterfaces().stream())
                        .flatMap(device -> topology.leaf(host.name(), device).stream()
                                .map(leaf -> host.name() + " " + device.name() + " " + leaf)));
        return Stream.concat(known, topology.gaps().stream()).toList();
    }
}
