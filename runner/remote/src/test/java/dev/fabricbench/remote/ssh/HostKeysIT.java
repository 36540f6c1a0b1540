package dev.fabricbench.remote.ssh;

import static dev.fabricbench.remote.ssh.TestSshd.generateKey;
import static dev.fabricbench.remote.ssh.TestSshd.publicKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.ssh.TestUser.Client;
import dev.fabricbench.testing.Exec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class HostKeysIT {
    private static TestSshd sshd;
    private static Path secondHostKey;
    private static Path authority;
    private static String name;

    @TempDir
    Path folder;

    private TestUser user;

    @BeforeAll
    static void startServer(@TempDir Path folder) throws IOException {
        authority = generateKey(folder.resolve("authority"), "", "-t", "ed25519");
        secondHostKey = generateKey(folder.resolve("rsa"), "", "-t", "rsa", "-b", 2048);
        Exec.of("ssh-keygen", "-s", authority, "-h", "-I", "test", "-n", "127.0.0.1", secondHostKey + ".pub")
                .run()
                .assertSuccess();
        sshd = new TestSshd(folder, "HostKey " + secondHostKey, "HostCertificate " + secondHostKey + "-cert.pub");
        name = "[127.0.0.1]:" + sshd.port();
    }

    @AfterAll
    static void stopServer() {
        sshd.close();
    }

    @BeforeEach
    void createUser() throws IOException {
        user = new TestUser(folder.resolve("my home"), sshd).configure("UpdateHostKeys no");
    }

    @Test
    void pinsANewKeyOnceInAFormThatSshReads() throws IOException {
        Files.writeString(user.knownHosts(), "# no end of line");
        user.configure("HashKnownHosts yes");

        assertThat(user.logsIn()).isTrue();
        assertThat(user.logsIn()).isTrue();

        assertThat(Files.readAllLines(user.knownHosts()))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("|1|");
        assertThat(Exec.of("ssh-keygen", "-F", name, "-f", user.knownHosts())
                        .run()
                        .stdout())
                .contains(publicKey(sshd.hostKey()).split(" ")[1]);
    }

    @ParameterizedTest
    @EnumSource
    void refusesAChangedKeyUntilTheAdviceIsFollowed(Client client) throws IOException {
        Files.writeString(user.knownHosts(), name + " " + publicKey(authority));
        Exec.of("ssh-keygen", "-H", "-f", user.knownHosts()).run().assertSuccess();

        UnreachableException failure = user.with(client).failure();

        assertThat(failure)
                .hasMessageContainingAll(
                        "node1: host key failed", user.knownHosts().toString());
        Exec.of("sh", "-c", failure.fix().substring(failure.fix().indexOf("ssh-keygen")))
                .run()
                .assertSuccess();
        assertThat(user.logsIn()).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void stackPinsByInstanceOutsideTheUsersFolder(Client client) throws IOException {
        Files.writeString(user.knownHosts(), name + " " + publicKey(authority));
        String before = Files.readString(user.knownHosts());
        Path pins = user.environment.pinFile();

        assertThat(user.with(client).set("host_key_alias", "i-1").logsIn()).isTrue();
        assertThat(pins).content().startsWith("i-1 ssh-");

        Files.writeString(pins, "i-1 " + publicKey(authority));
        assertThat(user.failure()).hasMessageContainingAll("host key failed", "-R i-1");
        assertThat(user.set("host_key_alias", "i-2").logsIn()).isTrue();
        assertThat(user.knownHosts()).hasContent(before);
    }

    @Test
    void asksForTheKindOfKeyThatIsKnownWhateverElseIsInTheFile() throws IOException {
        String untidy =
                "\uFEFF" + "other," + name + "\t" + publicKey(secondHostKey).strip() + " \r\n\r\n|1|broken\r\n@\n";
        Files.writeString(user.knownHosts(), untidy);

        assertThat(user.configure("StrictHostKeyChecking yes").logsIn()).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void strictCheckingRefusesAKeyThatIsListedOnlyForOthers(Client client) throws IOException {
        Files.writeString(user.knownHosts(), "*,!" + name + " " + publicKey(sshd.hostKey()));

        assertThat(user.with(client).configure("StrictHostKeyChecking yes").failure())
                .hasMessageContainingAll("host key failed", "is not trusted");
    }

    @Test
    void refusesARevokedKeyEvenIfItIsListed() throws IOException {
        String key = publicKey(sshd.hostKey());
        Files.writeString(user.knownHosts(), name + " " + key + "@revoked * " + key);

        assertThat(user.failure()).hasMessageContainingAll("SHA256:", "has been revoked");
    }

    @Test
    void checkingCanBeTurnedOff() throws IOException {
        Files.writeString(user.knownHosts(), name + " " + publicKey(authority));

        assertThat(user.set("ansible_host_key_checking", false).logsIn()).isTrue();
    }

    @Test
    void hostCertificateGoesThroughTheSystemsSsh() throws IOException {
        Files.writeString(user.knownHosts(), "@cert-authority * " + publicKey(authority));

        assertThat(user.configure("StrictHostKeyChecking yes").logsIn()).isTrue();
    }
}
