package dev.fabricbench.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.doctor.MadeUpCluster;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.cli.Cli;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real faults in one lab, each mended after its test. */
class LabChecksIT {
    private static TestLab lab;
    private final Deque<Runnable> repairs = new ArrayDeque<>();

    @TempDir
    Path folder;

    @BeforeAll
    static void startLab() {
        Stream.of("ucx_perftest", "nft", "ping", "mpirun").forEach(Programs::onPath);
        lab = TestLab.start(3);
        assertThat(Cli.run("setup", "-i", lab.inventory()).exitCode()).isZero();
    }

    @AfterEach
    void repair() {
        repairs.forEach(Runnable::run);
    }

    @AfterAll
    static void takeDown() {
        if (lab != null) {
            lab.close();
        }
    }

    @Test
    void aSoundLabPassesAndIsLeftAsItWas() {
        String files = "find ~ /etc /tmp /opt -type f -printf '%p %s %T@\\n' | sort";
        String before = lab.output("node1", files);

        Cli doctor = Cli.run("doctor", "-i", lab.inventory());

        assertThat(doctor.exitCode()).isZero();
        assertThat(doctor.out())
                .contains("Passed: name resolution, SSH between nodes, the host list, firewalls")
                .contains("Not checked, because there is no RDMA device", "0 errors, 0 warnings;");
        assertThat(lab.output("node1", files)).isEqualTo(before);
    }

    @Test
    void aCaptureIsReplayedWithoutTheNodes() {
        damage(
                "node2",
                "sudo ip link set ib0 mtu 1400",
                "sudo ip link set ib0 mtu " + lab.output("node2", "cat /sys/class/net/ib0/mtu"));
        Path capture = folder.resolve("capture.json");

        Cli live = run(List.of("doctor", "--capture", capture), "-e", "api_token=hush-hush");
        Cli replayed = Cli.run("doctor", "--replay", capture);

        assertThat(live.out()).contains("[mtu-differs]").isEqualTo(replayed.out());
        assertThat(List.of(live.exitCode(), replayed.exitCode())).containsOnly(10);
        assertThat(capture).content().doesNotContain("hush-hush");
        assertThat(Cli.run("doctor", "--replay", capture, "-e", "fabric_interface=eth0")
                        .exitCode())
                .isZero();
        assertThat(run(List.of("doctor", "--replay", capture)).err()).contains("does not take --inventory");
        assertThat(run(List.of("doctor", "--capture", folder)).err()).contains("--capture needs a plain file");
    }

    /** The port is made up. Its interface, its routes and the packets are real. */
    @Test
    void aRoceRailThatOnlyItsOwnAddressIsRoutedOver() throws IOException {
        String tree = """
        port=roce/class/infiniband/rocep1s0/ports/1
        mkdir -p $port/gid_attrs/ndevs && ln -s /sys/class/net roce/class/net
        echo '4: ACTIVE' >$port/state && echo Ethernet >$port/link_layer && echo ib0 >$port/gid_attrs/ndevs/0""";
        Stream.of("node1", "node2", "node3").forEach(node -> damage(node, "cd /tmp\n" + tree, "rm -r /tmp/roce"));
        damage(
                "node1",
                "sudo sh -c 'ip route add 10.78.0.0/24 dev ib0 table 7 && ip rule add from 10.78.0.1 table 7 && ip route add blackhole 10.78.0.2'",
                "sudo sh -c 'ip route del blackhole 10.78.0.2 && ip rule del table 7 && ip route flush table 7'");
        Pattern ofNetwork = Pattern.compile("unreachable|firewall|route|mtu");

        assertThat(faults("-e", "fabric_sysfs=/tmp/roce")).noneMatch(ofNetwork.asPredicate());

        filter("node3", "iifname ib0 drop");
        assertThat(faults("-e", "fabric_sysfs=/tmp/roce"))
                .filteredOn(ofNetwork.asPredicate())
                .containsExactly("error fabric-unreachable node3 ib0: none");
    }

    @Test
    void namesAndTheHostList() throws IOException {
        edit("node1", "/etc/hosts", "s/^10.77.0.3 /127.0.1.1 /");
        edit("node2", "/etc/hosts", "/ node1$/d");
        edit("node3", "hostlist.txt", "s/node2/node9/");

        assertThat(faults(10))
                .contains(
                        "error host-misresolved node1: 127.0.1.1",
                        "error host-unknown node2: none",
                        "error ssh-unreachable node2: none to node1",
                        "warning hostlist-wrong node3: no node2",
                        "warning hostlist-wrong node3: node9");
    }

    @Test
    void aNodeWhoseNameNobodyKnowsIsNamedItself() throws IOException {
        Stream.of("node1", "node3").forEach(node -> edit(node, "/etc/hosts", "/ node2$/d"));

        assertThat(faults(10))
                .containsExactly(
                        "error host-unknown node2: none", "error ssh-unreachable node2: none from node1, node3");
    }

    @Test
    void aNodeThatAdmitsNobodyAndOneThatLacksAHostKey() throws IOException {
        edit("node1", ".ssh/authorized_keys", "1!d");
        edit("node2", ".ssh/fabricbench/known_hosts", "/node3/d");

        assertThat(faults(10))
                .containsExactly(
                        "error ssh-denied node1: none from node2, node3", "error ssh-host-key node2: none to node3");
    }

    @Test
    void aFirewallAnMtuAndARoute() throws IOException {
        filter("node3", "iifname eth0 tcp dport > 1023 tcp flags == syn reject");
        damage("node2", "sudo ip link set ib0 mtu 1500", "sudo ip link set ib0 mtu 9000");
        damage("node1", "sudo ip route add 10.78.0.2 dev eth0", "sudo ip route del 10.78.0.2");

        assertThat(faults(10))
                .containsExactly(
                        "error firewall-blocks node3 eth0: no way to port 13337 or 45678",
                        "error mtu-differs node2: 1500",
                        "warning route-odd node1 ib0: eth0");
    }

    @Test
    void theOldMacAddressOfAReplacedNodeIsNoFault() throws IOException {
        damage(
                "node1",
                "sudo ip neighbour replace 10.77.0.2 lladdr 02:00:00:00:00:01 nud stale dev eth0",
                "sudo ip neighbour flush dev eth0");

        assertThat(faults(0)).isEmpty();
    }

    @Test
    void aFabricThatDropsEverythingOrOnlyFullPackets() throws IOException {
        filter("node3", "iifname ib0 ip saddr 10.78.0.2 drop");
        filter("node2", "iifname ib0 meta length > 1500 drop");

        assertThat(faults(10))
                .containsExactly("error mtu-not-carried node1 ib0: none", "error fabric-unreachable node3 ib0: none");
    }

    @Test
    void fabricAddressesThatAreMissingOrShared() throws IOException {
        String readdress = "sudo ip address flush ib0 && sudo ip address add 10.78.0.%d/24 dev ib0";
        damage("node1", "sudo ip address flush ib0", readdress.formatted(1));
        damage("node3", readdress.formatted(2), readdress.formatted(3));

        assertThat(faults(10))
                .containsExactly(
                        "error fabric-address-missing node1 ib0: none",
                        "error fabric-address-duplicate node2, node3 ib0: several");
    }

    @Test
    void softwareThatDiffersAndUcxSettingsFromAnotherImage() throws IOException {
        String profile = "echo 'export UCX_NET_DEVICES=mlx5_0:1 UCX_TLS=rc,sm' > .bashrc";
        damage("node1", profile, "rm .bashrc");
        damage("node2", "echo 'PATH=~:$PATH' > .bashrc && cp /usr/bin/ucx_perftest .", "rm .bashrc ucx_perftest");
        damage("node3", "sudo mount --bind /dev/null /usr/bin/ucx_perftest", "sudo umount /usr/bin/ucx_perftest");

        assertThat(faults(10))
                .containsExactly(
                        "error program-missing node3: none",
                        "error program-path-differs node2: /home/lab/ucx_perftest",
                        "error ucx-device-missing node1: mlx5_0:1",
                        "error ucx-transport-missing node1: rc,sm");
    }

    @Test
    void leftoversAndLoadOnlyWarnAndRayThatWasKeptIsSpared() throws IOException {
        leave("node1", "", "IMB-MPI1", "/bin/sleep", "600");
        leave("node1", "FABRICBENCH_RAY=kept", "raylet", "/bin/sleep", "600");
        leave("node2", "", "raylet", "/bin/sleep", "600");
        leave("node3", "", "cruncher", "/bin/sh", "-c 'while :; do :; done'");

        assertThat(faults(0))
                .containsExactly(
                        "warning leftover-ranks node1: IMB-MPI1",
                        "warning leftover-ray node2: raylet",
                        "warning processors-busy node3: cruncher");
    }

    @Test
    void aNodeThatDoesNotAnswerIsNamedAndTheOthersAreExamined() throws IOException {
        damage("node2", "sudo ip link set ib0 mtu 1500", "sudo ip link set ib0 mtu 9000");
        Path more = Files.writeString(
                folder.resolve("more.ini"),
                "[nodes]\nnode4 ansible_host=127.0.0.1 ansible_port=" + lab.port("node1") + " ansible_user=nobody\n");

        assertThat(faults(4, "-i", more))
                .containsExactly("error node-unreachable node4: none", "error mtu-differs node2: 1500");
    }

    @Test
    @Tag("full")
    void aFirewallRefusesOnlyTheBenchmarkThatItWouldStop() throws IOException {
        filter("node2", "iifname ib0 tcp flags == syn reject");

        Cli refused = benchmark("fabric-tcp");
        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.out()).contains("nothing was launched", "[firewall-blocks]", "-e quick_checks=warn");

        Cli elsewhere = benchmark("tcp");
        assertThat(elsewhere.exitCode()).isZero();
        assertThat(elsewhere.err()).contains("WARN node2 ib0: TCP between nodes is blocked. [firewall-blocks]");
    }

    @Test
    void aRefusalCanBeOverridden() throws IOException {
        String device = "{settings: {UCX_NET_DEVICES: 'mlx5_0:1'}}";

        assertThat(benchmark("tcp", "-e", device).out()).contains("nothing was launched", "[ucx-device-missing]");
        assertThat(benchmark("tcp", "-e", device, "-e", "quick_checks=warn").err())
                .containsSubsequence("WARN node1, node2: UCX_NET_DEVICES names mlx5_0:1", "1 launch of ucx_perftest");
        assertThat(benchmark("tcp", "-e", "quick_checks=no").out()).contains("is refuse, warn or skip, not 'no'");
    }

    private Cli benchmark(String path, Object... options) throws IOException {
        Path run = Files.createTempDirectory(folder, path);
        Path playbook = Files.writeString(run.resolve("step.yaml"), """
                - hosts: nodes
                  gather_facts: false
                  environment: "{{ settings | default({}) }}"
                  tasks:
                    - fabricbench.benchmark:
                        {tool: ucx_perftest, args: -t tag_bw -s 1048576 -n 8 -w 1, paths: %s, launches: 1}
                """.formatted(path));
        return run(List.of(playbook, "--results", run.resolve("results")), options);
    }

    private List<String> faults(int exitCode, Object... options) throws IOException {
        Cli doctor = run(List.of("doctor", "--json"), options);
        assertThat(doctor.exitCode()).as(doctor::toString).isEqualTo(exitCode);
        return faults(doctor);
    }

    private List<String> faults(String option, String value) throws IOException {
        return faults(run(List.of("doctor", "--json"), option, value));
    }

    private static List<String> faults(Cli doctor) throws IOException {
        List<Finding> findings =
                Json.MAPPER.readerForListOf(Finding.class).at("/findings").readValue(doctor.out());
        return MadeUpCluster.inShort(findings);
    }

    private static Cli run(List<Object> command, Object... options) {
        return Cli.run(Stream.of(command, List.of("-i", lab.inventory()), List.of(options))
                .flatMap(List::stream)
                .toArray());
    }

    private void damage(String node, String fault, String repair) {
        lab.output(node, fault);
        repairs.push(() -> lab.output(node, repair));
    }

    private void edit(String node, String file, String script) {
        damage(node, "sed -i.sound '%s' %s".formatted(script, file), "mv %1$s.sound %1$s".formatted(file));
    }

    private void filter(String node, String rule) {
        damage(
                node,
                "echo 'table ip fault { chain in { type filter hook input priority 0; %s; }; }' | sudo nft -f -"
                        .formatted(rule),
                "sudo nft delete table ip fault");
    }

    /** Starts a program under another name. */
    private void leave(String node, String variable, String name, String program, String arguments) {
        String id = lab.output(
                node,
                "ln -s %s %s; %s ./%2$s %s >/dev/null 2>&1 & echo $!".formatted(program, name, variable, arguments));
        repairs.push(() -> lab.output(node, "kill " + id + " && rm " + name));
    }
}
