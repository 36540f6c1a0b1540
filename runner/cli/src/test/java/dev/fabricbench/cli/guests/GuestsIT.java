package dev.fabricbench.cli.guests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.store.RunFile;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** What namespaces cannot show: systemd, apt, kernel modules, a real reboot, and verbs. Each test builds on the last. */
@Tag("full")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class GuestsIT {
    private static final String AZURE = "target=azure fabric_interface=ib0";
    private static final String ADDRESS = "ip -o -4 address show dev ib0";

    private static Guests guests;

    @BeforeAll
    static void boot(@TempDir Path folder) throws IOException {
        guests = new Guests(folder);
        guests.start();
    }

    @AfterAll
    static void powerOff() {
        guests.close();
    }

    @Test
    @Order(1)
    void azureSetUpKeepsTheAddressThatTheAgentGives() {
        guests.onEach("""
                sudo sh -e <<'ROOT'
                cp /etc/waagent.conf /etc/waagent.original
                mkdir /run/systemd/system/walinuxagent.service.d
                cat >/run/systemd/system/walinuxagent.service.d/address.conf <<UNIT
                [Service]
                ExecStart=
                ExecStart=/bin/sh -c 'sleep 3; ip link set ib0 up; ip address add 172.16.1.$(uname -n | tr -d a-z)/16 dev ib0; sleep infinity'
                UNIT
                systemctl daemon-reload
                ROOT
                """);

        guests.play("setup", "-e", AZURE, "-e", "azure_agent_wait=300").assertSuccess();

        assertThat(guests.output("guest2", ADDRESS)).contains("172.16.1.2/16").hasLineCount(1);
        assertThat(guests.output("guest2", "ls /etc/systemd/system")).doesNotContain("fabricbench");
        guests.onEach("""
                sudo sh -ec 'rm -r /run/systemd/system/walinuxagent.service.d /var/log/agent-starts
                mv /etc/waagent.original /etc/waagent.conf
                systemctl daemon-reload
                ip address flush dev ib0
                ip link set ib0 down'
                """);
    }

    @Test
    @Order(2)
    void azureSetUpChangesNothingTheSecondTimeAndLastsOverAReboot() throws IOException {
        Object[] setUp = {"setup", "-e", AZURE, "-e", "azure_agent_wait=1"};

        guests.play(setUp).assertSuccess();
        assertUnchanged(guests.play(setUp));

        assertThat(guests.output("guest1", "cat /var/log/agent-starts")).hasLineCount(1);
        assertThat(guests.output("guest1", "cat /etc/waagent.conf").lines())
                .containsExactly(
                        "Provisioning.Agent=auto", "OS.EnableRDMA=y", "Logs.Verbose=n", "OS.CheckRdmaDriver=y");

        String boot = guests.output("guest1", "cat /proc/sys/kernel/random/boot_id");
        guests.playTasks("- reboot: {reboot_timeout: 800}").assertSuccess();
        guests.onEach("systemctl is-system-running --wait || true");
        guests.awaitOnEach("systemctl is-active fabricbench-ipoib");

        assertThat(guests.output("guest1", "cat /proc/sys/kernel/random/boot_id"))
                .isNotEqualTo(boot);
        assertThat(guests.output("guest1", ADDRESS)).contains("172.20.0.10/24");
        assertThat(guests.output("guest2", ADDRESS)).contains("172.20.0.11/24");
        assertThat(guests.output("guest2", "ls /sys/module")).contains("ib_ipoib");
        assertThat(guests.output("guest1", "ssh guest2 ulimit -l")).isEqualTo("unlimited");
        assertUnchanged(guests.play(setUp));
    }

    @Test
    @Order(3)
    void packagesServicesModulesAndSysctlsChangeOnce() throws IOException {
        String tasks = """
                - apt: {name: hello, update_cache: true}
                - service: {name: walinuxagent, state: stopped, enabled: false}
                - modprobe: {name: rdma_rxe, persistent: present}
                - sysctl: {name: vm.swappiness, value: 7}
                """;

        assertThat(guests.playTasks(tasks).assertSuccess().stdout()).containsPattern("guest2 .* changed=4 ");
        assertUnchanged(guests.playTasks(tasks.replace(", update_cache: true", "")));

        assertThat(guests.output("guest2", """
                        hello
                        systemctl show --value -p ActiveState -p UnitFileState walinuxagent
                        ls -d /sys/module/rdma_rxe
                        cat /proc/sys/vm/swappiness
                        """).lines())
                .containsExactly("Hello, world!", "inactive", "disabled", "/sys/module/rdma_rxe", "7");

        guests.playTasks("- package: {name: hello, state: absent}").assertSuccess();
        assertThat(guests.output("guest2", "ls /usr/bin").lines()).doesNotContain("hello");
    }

    @Test
    @Order(4)
    void softRoceAndTcpAreBothProven() {
        guests.onEach("sudo rdma link add rxe0 type rxe netdev ib0");

        Exec.Result result = ucx("[rdma, fabric-tcp, tcp]").assertSuccess();

        assertThat(lastRun().measurements())
                .as(result.output())
                .isNotEmpty()
                .allMatch(measurement -> measurement.proof() == Proof.PROVEN);
        assertThat(result.output()).containsPattern("proven: .*B on rxe0");
        assertThat(lastRun().comparisons())
                .anyMatch(comparison -> comparison.path().equals("rdma")
                        && comparison.baseline().equals("tcp"));
    }

    @Test
    @Order(5)
    void aFallBackToTcpOnTheSameInterfaceIsContradicted() {
        ucx("[{name: rdma-in-name, transport: rdma, environment: {UCX_TLS: tcp, UCX_NET_DEVICES: ib0, UCX_LOG_LEVEL: warn}}]")
                .assertExit(10);

        assertThat(lastRun().measurements())
                .isNotEmpty()
                .allMatch(measurement -> measurement.proof() == Proof.CONTRADICTED);
        assertThat(lastRun().verdict()).isEqualTo(Verdict.REJECT);
    }

    @Test
    @Order(6)
    void perftestIsProvenOnSoftRoceInBothDirections() {
        // The second leaves the GID to perftest, which should pass over the link-local one.
        for (String test : List.of("ib_write_bw -x 1", "ib_read_bw")) {
            Exec.Result result = guests.play("perftest", "-e", "{args: " + test + " -s 65536 -n 50 -t 4, launches: 1}")
                    .assertSuccess();

            assertThat(lastRun().measurements())
                    .as(result.output())
                    .isNotEmpty()
                    .allMatch(measurement -> test.startsWith(measurement.benchmark()))
                    .allMatch(measurement -> measurement.path().equals("rdma") && measurement.proof() == Proof.PROVEN);
            assertThat(lastRun().nodes()).allMatch(node -> node.versions().containsKey("perftest"));
        }
    }

    @Test
    @Order(7)
    void openMpiIsProvenOnSoftRoceAndStaysOffItOnATcpPath(@TempDir Path folder) throws IOException {
        Path standIn = folder.resolve("osu_bw");
        Path source = Project.ROOT.resolve("runner/cli/src/test/resources/tool-stand-ins/osu/osu.c");
        Exec.of(Programs.onPath("mpicc.openmpi"), "-o", standIn, source).run().assertSuccess();
        guests.playTasks("""
                        - copy: {src: %s, dest: "/usr/bin/{{ item }}", mode: "0755"}
                          loop: [osu_bw, osu_put_bw]
                        """.formatted(standIn)).assertSuccess();

        for (String test : List.of("osu_bw", "osu_put_bw")) {
            String variables = "{args: %s -m 65536:65536 -i 2 -W 16, launches: 1, paths: [rdma, fabric-tcp]}";
            Exec.Result result =
                    guests.play("osu", "-e", variables.formatted(test)).assertSuccess();

            assertThat(lastRun().measurements())
                    .as(result.output())
                    .extracting(Measurement::path, Measurement::proof)
                    .containsOnly(tuple("rdma", Proof.PROVEN), tuple("fabric-tcp", Proof.PROVEN));
        }
    }

    private static Exec.Result ucx(String paths) {
        return guests.play(
                "ucx-perftest", "-e", "{args: -t tag_bw -s 262144 -n 16 -w 1, launches: 1, paths: " + paths + "}");
    }

    private static Run lastRun() {
        return RunFile.read(guests.lastResults());
    }

    private static void assertUnchanged(Exec.Result result) {
        assertThat(result.assertSuccess().stdout())
                .containsPattern("guest1 .* changed=0 ")
                .containsPattern("guest2 .* changed=0 ");
    }
}
