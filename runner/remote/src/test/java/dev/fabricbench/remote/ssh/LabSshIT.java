package dev.fabricbench.remote.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.lab.Accounts;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Become;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.Connection;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.ssh.TestUser.Client;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What needs real users, the real sudo or a network that can be cut. */
@Timeout(180)
class LabSshIT {
    private static final Optional<Become> WITH_PASSWORD =
            Optional.of(new Become("root", Optional.of(Accounts.PASSWORD)));

    private static TestLab lab;

    @TempDir
    Path home;

    private final Cancellation cancellation = new Cancellation();
    private TestUser user;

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

    @BeforeEach
    void createUser() throws IOException {
        user = new TestUser(home, lab.port("node1"), lab.privateKey()).set("ansible_user", Accounts.USER);
    }

    /** The last two rows give a password that sudo never asks for, which must not be run as a command. */
    @ParameterizedTest
    @CsvSource({
        "SSHJ, lab, root,",
        "SSHJ, lab, guest,",
        "SSHJ, guest, guest,",
        "SSHJ, guarded, root, lab-sudo-password",
        "OPENSSH, guarded, guest, lab-sudo-password",
        "SSHJ, lab, root, exit",
        "OPENSSH, lab, root, exit"
    })
    void becomesAnotherUserAndKeepsItsOwnShell(Client client, String login, String target, String password) {
        Optional<Become> become = Optional.of(new Become(target, Optional.ofNullable(password)));
        Command whoAmI = Command.shell("id -un; cat").withInput("input");

        try (Connection connection =
                user.with(client).set("ansible_user", login).connection()) {
            assertThat(stdout(connection, whoAmI.withBecome(become))).isEqualTo(target + "\ninput");
            assertThat(stdout(connection, whoAmI)).isEqualTo(login + "\ninput");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "guarded, root, , password with -K",
        "guarded, root, wrong-s3cret, the password is incorrect",
        "lab, nobody-here, , Create the user first"
    })
    void sudoFailureNamesTheFix(String login, String target, String password, String message) {
        Command command =
                Command.program("true").withBecome(Optional.of(new Become(target, Optional.ofNullable(password))));

        try (Connection connection = user.set("ansible_user", login).connection()) {
            assertThatThrownBy(() -> connection.run(command, cancellation))
                    .hasMessageContainingAll("node1: sudo failed", message)
                    .hasMessageNotContaining("s3cret");
        }
        lab.assertIdle();
    }

    @Test
    void logsInWithAPasswordButNotToAHostWhoseKeyChanged() throws IOException {
        lab.output(
                "node1", "sudo sed -i 's/^PasswordAuthentication no/PasswordAuthentication yes/' /etc/ssh/sshd_config");
        user.set("ansible_user", Accounts.GUARDED_USER).unset("ansible_ssh_private_key_file");

        assertThat(user.set("ansible_password", "wrong-s3cret").failure())
                .hasMessageContaining("it refused the password")
                .hasMessageNotContaining("s3cret");
        assertThat(user.set("ansible_password", Accounts.PASSWORD).logsIn()).isTrue();

        Files.writeString(user.knownHosts(), "* " + TestSshd.publicKey(lab.privateKey()));
        assertThat(user.set("ansible_host_key_checking", false).failure())
                .hasMessageContaining("authentication failed");
    }

    @Test
    void sudoPasswordIsInNoCommandLineOrEnvironment() {
        Command everything =
                Command.shell("cat /proc/[0-9]*/cmdline /proc/[0-9]*/environ").withBecome(WITH_PASSWORD);

        try (Connection connection =
                user.set("ansible_user", Accounts.GUARDED_USER).connection()) {
            assertThat(stdout(connection, everything)).contains("SUDO_USER").doesNotContain(Accounts.PASSWORD);
        }
    }

    @Test
    void transfersAndTimeoutsWorkUnderSudo() throws IOException {
        Path source = Files.write(home.resolve("source"), new byte[3_000_000]);
        Command sleeper =
                Command.shell("sleep 600 & sleep 600").withBecome(WITH_PASSWORD).withTimeout(Duration.ofSeconds(1));

        try (Connection connection =
                user.set("ansible_user", Accounts.GUARDED_USER).connection()) {
            connection.upload(source, "/root/file", WITH_PASSWORD, cancellation);
            connection.download("/root/file", home.resolve("copy"), WITH_PASSWORD, cancellation);
            assertThatThrownBy(() -> connection.run(sleeper, cancellation)).isInstanceOf(CommandTimeoutException.class);
        }

        assertThat(home.resolve("copy")).hasSameBinaryContentAs(source);
        lab.assertIdle();
    }

    @Test
    void fullDiskLeavesTheOldFile() throws IOException {
        Path source = Files.write(home.resolve("source"), new byte[9_000_000]);
        lab.output(
                "node1",
                "sudo sh -c 'mkdir /srv/small && mount -t tmpfs -o size=1m small /srv/small' && echo old >/srv/small/file");

        try (Connection connection = user.connection()) {
            assertThatThrownBy(() -> connection.upload(source, "/srv/small/file", Optional.empty(), cancellation))
                    .hasMessageContainingAll("/srv/small/file on node1", "No space left");

            assertThat(stdout(connection, Command.shell("cd /srv/small; ls -A; cat file")))
                    .isEqualTo("file\nold\n");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"tcsh", "dash"})
    void anyLoginShellWillDo(String shell) {
        lab.output(
                "node2",
                "sudo sed -i '/^guest:/s|[^:]*$|" + Programs.onPath(shell) + "|' /etc/passwd"
                        + " && printf 'echo -n motd\\nstty erase x\\n' | sudo tee /home/guest/.cshrc");
        user.set("ansible_port", lab.port("node2")).set("ansible_user", Accounts.GUEST_USER);

        assertThat(user.run("echo \"${SHELL##*/}\" 'it!s'")).isEqualTo(shell + " it!s\n");
    }

    @ParameterizedTest
    @EnumSource
    void partitionBehindABastionEndsTheCommandAndARerunSucceeds(Client client) throws IOException {
        user.with(client)
                .configure(
                        "Host bastion\n HostName 127.0.0.1\n Port %s\n User lab\n IdentityFile %s\n StrictHostKeyChecking accept-new"
                                .formatted(lab.port("node1"), lab.privateKey()))
                .set("ansible_host", "node2")
                .unset("ansible_port")
                .set("ansible_ssh_common_args", "-J bastion -o ServerAliveInterval=1 -o ServerAliveCountMax=2");
        String cut = "sudo nft 'add table inet cut; add chain inet cut in { type filter hook input priority 0; };"
                + " add rule inet cut in iif eth0 drop'";

        try (Connection connection = user.connection()) {
            assertThatThrownBy(() -> connection.run(Command.shell(cut + " && sleep 600"), cancellation))
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContaining("session failed");
            lab.output("node2", "sudo nft delete table inet cut");

            assertThat(stdout(connection, Command.program("hostname"))).isEqualTo("node2\n");
        }
        lab.assertIdle();
    }

    private String stdout(Connection connection, Command command) {
        return connection.run(command, cancellation).stdout().text();
    }
}
