package dev.fabricbench.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodesIT {
    @Nested
    class WithOneUser extends AnyLab {
        @Override
        LabSpec spec() {
            return LabSpec.of(3);
        }

        @Test
        void sudoSaysHowToGetOtherUsers() {
            assertThat(lab.run("node1", "sudo -u nobody id").assertExit(1).stderr())
                    .contains("--real-users");
        }
    }

    @Nested
    class WithRealUsers extends AnyLab {
        @Override
        LabSpec spec() {
            return LabSpec.of(3).withRealUsers();
        }

        @Test
        void permissionsAndOwnersAreReal() {
            assertThat(lab.run("node1", "touch /etc/forgot-become").stderr()).contains("Permission denied");
            assertThat(lab.output("node1", "sudo -u guest touch /tmp/owned && stat -c %U /tmp/owned"))
                    .isEqualTo("guest");
        }

        @Test
        void sudoAsksOneUserForAPasswordAndRefusesAnother() {
            String sudo = "sudo -S -p '' id -un";

            assertThat(lab.run("guarded@node1", "sudo -n true").stderr()).contains("a password is required");
            lab.ssh("guarded@node1", sudo).input("wrong\n").run().assertExit(1);
            assertThat(lab.ssh("guarded@node1", sudo)
                            .input(Accounts.PASSWORD + "\n")
                            .run()
                            .stdout())
                    .isEqualTo("root\n");
            lab.run("guest@node1", "sudo -n true").assertExit(1);
        }
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    abstract static class AnyLab {
        TestLab lab;
        private Path share;

        abstract LabSpec spec();

        @BeforeAll
        void start(@TempDir Path temporary) throws IOException {
            share = Files.createDirectory(temporary.resolve("shared tools, v1"));
            Files.writeString(share.resolve("tool"), "from the host");
            lab = TestLab.start(spec().withShare(share).withFabricInterfaces(2).withRate("ib0=200mbit"));
        }

        @AfterAll
        void stop() {
            if (lab != null) {
                lab.close();
            }
        }

        @Test
        void eachNodeHasItsOwnNameAndFiles() {
            lab.output("node1", "touch ~/mine /tmp/mine && sudo touch /etc/mine /opt/mine");

            assertThat(lab.output("node2", "hostname; id -un")).isEqualTo("node2\nlab");
            assertThat(lab.run("node2", "ls ~/mine /tmp/mine /etc/mine /opt/mine")
                            .stdout())
                    .isEmpty();
            assertThat(Path.of("/etc/mine")).doesNotExist();
        }

        @Test
        void hasItsNetworksAndNoRouteOut() {
            assertThat(lab.output("node1", "ip route | cut -d ' ' -f 1,3").lines())
                    .containsExactly("10.77.0.0/24 eth0", "10.78.0.0/24 ib0", "10.78.1.0/24 ib1");
            assertThat(lab.output("node1", "ssh-keyscan -T 60 -t ed25519 node2 node2-ib node2-ib1")
                            .lines())
                    .hasSize(3);
        }

        @Test
        void nodesDoNotTrustEachOtherAtFirst() {
            assertThat(lab.run("node1", "ssh -o BatchMode=yes node2 true").stderr())
                    .contains("Host key verification");
            assertThat(lab.run("node1", "ssh -o UserKnownHostsFile=/dev/null -o StrictHostKeyChecking=no node2 true")
                            .stderr())
                    .contains("Permission denied");
        }

        @Test
        void sharesAreVisibleAndReadOnly() {
            assertThat(lab.output("node1", "cat '" + share + "/tool'")).isEqualTo("from the host");
            assertThat(lab.run("node1", "sudo touch '" + share + "/new'").stderr())
                    .contains("Read-only");
        }

        /** Asks the kernel what it would allow, so that a broken guard harms nothing. */
        @ParameterizedTest
        @ValueSource(
                strings = {"/usr", "/var/lib", "/dev", "/sys/kernel", "/proc/sys/vm/swappiness", "/proc/sysrq-trigger"})
        void rootCannotWriteToTheHost(String path) {
            lab.run("node1", "sudo test -w " + path).assertExit(1);
        }

        @Test
        void rootHasNoPowerOverTheHostsKernel() throws IOException {
            // Modules, the clock and devices need capabilities in the host's user namespace.
            assertThat(lab.output("node1", "sudo readlink /proc/self/ns/user"))
                    .isNotEqualTo(Files.readSymbolicLink(Path.of("/proc/self/ns/user"))
                            .toString());
            assertThat(lab.output("node1", "find /dev/ -type b")).isEmpty();
            lab.run("node1", "sudo mknod /tmp/null c 1 3").assertExit(1);
            lab.run("node1", "sudo mount -o remount,bind,rw '" + share + "'").assertExit(32);
        }

        @Test
        void rootControlsTheNodesNetworkAndMounts() {
            assertThat(lab.output("node1", "sudo sysctl -w net.ipv4.tcp_fin_timeout=17"))
                    .endsWith("17");
            assertThat(lab.output("node2", "sysctl -n net.ipv4.tcp_fin_timeout"))
                    .isNotEqualTo("17");
            lab.output("node1", "sudo tc qdisc add dev ib1 root pfifo && sudo mount -t tmpfs -o size=1m small /mnt");
        }

        @Test
        void sessionsGetARealSocketAndATerminal() {
            Exec terminal = Exec.of("ssh", "-tt", "-F", lab.sshConfig(), "node1", "tty");

            assertThat(lab.output("node1", "echo $SSH_CONNECTION")).endsWith("127.0.0.1 " + lab.port("node1"));
            assertThat(terminal.run().assertSuccess().stdout()).startsWith("/dev/pts/");
        }

        @Test
        void aRebootEndsProcessesAndKeepsFilesAndRates() {
            String bootId = "cat /proc/sys/kernel/random/boot_id";
            String before = lab.output("node2", "touch ~/kept; setsid -f sleep 999 >/dev/null 2>&1; " + bootId);
            assertThat(lab.strayProcesses("node2")).containsExactly("sleep 999");
            lab.run("node2", "reboot").assertExit(1);

            lab.run("node2", "sudo /sbin/shutdown -r now");

            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(lab.output("node2", bootId)).isNotEqualTo(before));
            assertThat(lab.strayProcesses("node2")).isEmpty();
            assertThat(lab.output("node2", "ls kept && tc qdisc show dev ib0")).contains("rate 200Mbit");
            assertThat(lab.output("node1", "ssh-keyscan -T 60 -t ed25519 node2-ib"))
                    .contains("ssh-ed25519");
        }

        @Test
        void aNodeThatIsPoweredOffStaysOff() {
            lab.run("node3", "sudo poweroff");

            await().atMost(Duration.ofMinutes(1))
                    .during(Duration.ofSeconds(1))
                    .untilAsserted(() -> lab.run("node3", "true").assertExit(255));
        }
    }
}
