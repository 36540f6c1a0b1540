package dev.fabricbench.remote.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.Connection;
import dev.fabricbench.remote.connection.ConnectionContract;
import dev.fabricbench.remote.connection.Endpoint;
import dev.fabricbench.remote.connection.Input;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.ssh.TestUser.Client;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The contract over SSH, to a server that greets with a banner and whose login prints on both streams. */
abstract class SshContract extends ConnectionContract {
    private static TestSshd sshd;

    private final Client client;

    SshContract(Client client) {
        this.client = client;
    }

    @BeforeAll
    static void startServer(@TempDir Path folder) throws IOException {
        Path banner = Files.writeString(folder.resolve("banner"), "Authorised use only\n");
        sshd = new TestSshd(
                folder,
                "Banner " + banner,
                "ForceCommand printf 'Welcome\\036'; printf 'no mail' >&2; eval \"$SSH_ORIGINAL_COMMAND\"");
    }

    @AfterAll
    static void stopServer() {
        sshd.close();
    }

    @Override
    protected Endpoint endpoint() throws IOException {
        return user().endpoint();
    }

    @Test
    void usesTheClientUnderTest() throws IOException {
        assertThat(user().client()).isEqualTo(client);
    }

    @Test
    void frozenServerEndsATransferAndTheNextCommandLogsInAgain() throws IOException {
        TestUser user = user().set("ansible_ssh_extra_args", "-o ServerAliveInterval=1 -o ServerAliveCountMax=2");
        Input endless = new Input(Long.MAX_VALUE, () -> Files.newInputStream(Path.of("/dev/zero")));
        Command transfer = Command.shell("echo started; exec cat >/dev/null")
                .withInput(endless)
                .withListener((origin, bytes) -> sshd.signalSessions("STOP"));

        try (Connection connection = user.connection()) {
            assertThatThrownBy(() -> connection.run(transfer, new Cancellation()))
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageStartingWith("node1: session failed");

            assertThat(connection
                            .run(Command.program("true"), new Cancellation())
                            .succeeded())
                    .isTrue();
        } finally {
            sshd.signalSessions("CONT");
        }
    }

    private TestUser user() throws IOException {
        return new TestUser(directory.resolve("home"), sshd).with(client);
    }
}
