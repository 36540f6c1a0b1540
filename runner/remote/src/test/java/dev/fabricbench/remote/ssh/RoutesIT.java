package dev.fabricbench.remote.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.Connection;
import dev.fabricbench.remote.ssh.TestUser.Client;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The ways to a server: configuration files, bastions and proxies, and ways that lead nowhere. */
@Timeout(120)
class RoutesIT {
    private static TestSshd sshd;

    @TempDir
    Path home;

    private TestUser user;

    @BeforeAll
    static void startServer(@TempDir Path folder) throws IOException {
        sshd = new TestSshd(folder, "RekeyLimit 1M");
    }

    @AfterAll
    static void stopServer() {
        sshd.close();
    }

    @BeforeEach
    void createUser() throws IOException {
        user = new TestUser(home, sshd);
    }

    @Test
    void configurationFileGivesWhatTheInventoryLeavesOut() throws IOException {
        Path included = Files.writeString(home.resolve("included"), alias("Match originalhost node*"));
        user.configure("Include " + included).unset("ansible_host", "ansible_port", "ansible_ssh_private_key_file");

        assertThat(user.client()).isEqualTo(Client.SSHJ);
        assertThat(user.logsIn()).isTrue();
        assertThat(user.set("ansible_user", "no-such-user").failure())
                .hasMessageContaining("does not let no-such-user in");
    }

    @Test
    void mistakeInTheSettingsIsNamed() throws IOException {
        assertThat(user.configure("Prot 22").failure()).hasMessageContainingAll("resolve failed", "line 1", "prot");
        user.configure("").set("ansible_ssh_args", "-F /dev/null -o Prot=22");
        assertThat(user.failure()).hasMessageContainingAll("resolve failed", "prot");
    }

    @Test
    void passesTwoBastionsAndCarriesMoreThanOneKeyExchangeAllows() throws IOException {
        user.configure(alias("Host inner outer")).set("ansible_ssh_common_args", "-J outer,inner:" + sshd.port());
        byte[] input = new byte[6_000_000];

        assertThat(user.client()).isEqualTo(Client.SSHJ);
        try (Connection connection = user.connection()) {
            Command echo = Command.program("cat").withInput(input);
            assertThat(connection.run(echo, new Cancellation()).stdout().size()).isEqualTo(input.length);
        }
    }

    /** Cloud images turn these probes on, and sshd hangs up on a client that leaves them unanswered. */
    @Test
    @Tag("full")
    void answersAServerThatProbesItsClients(@TempDir Path folder) throws IOException {
        try (TestSshd probing = new TestSshd(folder, "ClientAliveInterval 1", "ClientAliveCountMax 6");
                Connection connection = new TestUser(folder.resolve("home"), probing).connection()) {
            assertThat(connection
                            .run(Command.program("sleep", "15"), new Cancellation())
                            .succeeded())
                    .isTrue();
        }
    }

    @Test
    void failureSaysWhetherTheBastionOrTheHostIsAtFault() throws IOException {
        int closed = TestSshd.freePort();
        user.configure(alias("Host bastion"));

        assertThat(user.set("ansible_ssh_common_args", "-J bastion:" + closed).failure())
                .hasMessageContaining("cannot reach the bastion 127.0.0.1 port " + closed);
        assertThat(user.set("ansible_ssh_common_args", "-J bastion")
                        .set("ansible_port", closed)
                        .failure())
                .hasMessageContaining("cannot reach 127.0.0.1 port " + closed + ": the bastion");
    }

    @Test
    void proxyCommandGoesThroughTheSystemsSsh() throws IOException {
        user.configure(alias("Host bastion"))
                .set("ansible_ssh_common_args", "-o ProxyCommand='ssh -F " + home + "/.ssh/config -W %h:%p bastion'");
        Files.writeString(user.knownHosts(), "* " + TestSshd.publicKey(sshd.hostKey()));

        assertThat(user.client()).isEqualTo(Client.OPENSSH);
        assertThat(user.logsIn()).isTrue();
        assertThat(user.set("ansible_ssh_executable", "/no/ssh").failure())
                .hasMessageContaining("needs the program /no/ssh");
    }

    @ParameterizedTest
    @EnumSource
    void closedOrSilentPortNamesHostStepAndFix(Client client) throws IOException {
        user.with(client).set("ansible_port", TestSshd.freePort());
        assertThat(user.failure()).hasMessageContainingAll("node1: connect failed", "refused", "allowSshFrom");

        try (ServerSocket silent = listen()) {
            user.set("ansible_port", silent.getLocalPort()).set("ansible_timeout", 1);
            assertThat(user.failure()).hasMessageContaining("connect failed: cannot reach 127.0.0.1");
        }
    }

    /** No resolver is asked about a name with an empty label. */
    @ParameterizedTest
    @EnumSource
    void nameWithoutAnAddressFailsToResolve(Client client) {
        assertThat(user.with(client).set("ansible_host", "no..name").failure())
                .hasMessageContainingAll("node1: resolve failed", "ansible_host");
    }

    @Test
    void cancellationEndsALoginThatHangs() throws IOException {
        Cancellation cancellation = new Cancellation();
        try (ServerSocket silent = listen();
                Connection connection = user.set("ansible_port", silent.getLocalPort())
                        .set("ansible_timeout", 3600)
                        .connection()) {
            CompletableFuture<Socket> accepted = Background.call(silent::accept);
            accepted.thenRun(cancellation::cancel);

            assertThatThrownBy(() -> connection.connect(cancellation)).isInstanceOf(CancelledException.class);
            accepted.join().close();
        }
    }

    @Test
    void waitsForANodeThatIsStillBooting() throws IOException {
        int port;
        CompletableFuture<Boolean> login;
        try (ServerSocket notYetSshd = listen()) {
            port = notYetSshd.getLocalPort();
            user.set("ansible_port", port).set("fabricbench_boot_wait", 300);
            login = Background.call(user::logsIn);
            notYetSshd.accept().close();
        }
        try (TestSshd booted = new TestSshd(home.resolve("node"), port)) {
            booted.awaitLog("authenticating user");
            booted.authorize(sshd.clientKey());

            assertThat(login.join()).isTrue();
        }
    }

    @Test
    void keepAlivesCarryACommandThroughSilence() {
        user.set("ansible_ssh_extra_args", "-o ServerAliveInterval=1 -o ServerAliveCountMax=3");

        assertThat(user.run("sleep 6; echo awake")).isEqualTo("awake\n");
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
    }

    private static String alias(String condition) {
        return condition + "\n HostName 127.0.0.1\n Port " + sshd.port() + "\n IdentityFile " + sshd.clientKey() + "\n";
    }
}
