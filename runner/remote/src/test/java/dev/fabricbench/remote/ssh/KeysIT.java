package dev.fabricbench.remote.ssh;

import static dev.fabricbench.remote.ssh.TestSshd.generateKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.remote.ssh.TestUser.Client;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class KeysIT {
    private static final String KEY = "ansible_ssh_private_key_file";

    private static TestSshd sshd;
    private static Path authority;

    @TempDir
    Path home;

    private TestUser user;

    @BeforeAll
    static void startServer(@TempDir Path folder) throws IOException {
        authority = generateKey(folder.resolve("authority"), "", "-t", "ed25519");
        sshd = new TestSshd(folder, "TrustedUserCAKeys " + authority + ".pub");
    }

    @AfterAll
    static void stopServer() {
        sshd.close();
    }

    @BeforeEach
    void createUser() throws IOException {
        user = new TestUser(home, sshd);
    }

    @ParameterizedTest
    @CsvSource({
        "ed25519, 256, RFC4716, ''",
        "ed25519, 256, RFC4716, pässphrase",
        "rsa, 2048, RFC4716, ''",
        "rsa, 2048, PEM, ''",
        "rsa, 2048, PEM, passphrase",
        "rsa, 2048, PKCS8, passphrase",
        "ecdsa, 256, RFC4716, passphrase",
        "ecdsa, 384, PEM, ''",
        "ecdsa, 521, PKCS8, ''",
        "ecdsa, 256, PEM, passphrase"
    })
    void logsInWithEveryKindAndFormOfKey(String kind, int bits, String form, String passphrase) throws IOException {
        Path key =
                sshd.authorize(generateKey(home.resolve("my key.pem"), passphrase, "-t", kind, "-b", bits, "-m", form));
        Files.delete(Path.of(key + ".pub"));
        user.set(KEY, key).typed.add(passphrase);

        assertThat(user.client()).isEqualTo(Client.SSHJ);
        assertThat(user.logsIn()).isTrue();
        assertThat(Security.getProvider("BC")).isNull();
    }

    @ParameterizedTest
    @CsvSource({"ed25519, RFC4716", "ecdsa, PEM"})
    void readsAKeyAsWindowsSavesIt(String kind, String form) throws IOException {
        Path key = sshd.authorize(generateKey(home.resolve("key"), "", "-t", kind, "-m", form));
        Files.writeString(key, "\uFEFF\r\n" + Files.readString(key).strip().replace("\n", " \r\n"));

        assertThat(user.set(KEY, "~/key").logsIn()).isTrue();
    }

    @Test
    void asksForAPassphraseUntilItIsRightAndThenNeverAgain() throws IOException {
        user.set(KEY, lockedKey("ed25519")).typed.addAll(List.of("wrong", "passphrase", "not asked for"));

        assertThat(user.logsIn()).isTrue();
        assertThat(user.logsIn()).isTrue();
        assertThat(user.typed).containsExactly("not asked for");
    }

    @Test
    void saysWhyAKeyCannotBeUsed() throws IOException {
        assertThat(user.set(KEY, lockedKey("ed25519")).failure())
                .hasMessageContainingAll("node1: authentication failed", "no terminal to ask", "ssh-add");
        user.typed.addAll(List.of("one", "two", "three"));
        assertThat(user.set(KEY, lockedKey("ecdsa")).failure()).hasMessageContaining("ecdsa is wrong");
        assertThat(user.set(KEY, home.resolve("absent")).failure()).hasMessageContaining("absent does not exist");
        assertThat(user.set(KEY, sshd.clientKey() + ".pub").failure()).hasMessageContaining("is not a private key");
        assertThat(user.unset(KEY).failure()).hasMessageContaining("there is no key to offer");
    }

    @ParameterizedTest
    @EnumSource
    void refusedKeyNamesHostStepAndFix(Client client) {
        user.with(client).set(KEY, generateKey(home.resolve("stranger"), "", "-t", "ed25519"));

        assertThat(user.failure())
                .hasMessageContainingAll("node1: authentication failed", "port " + sshd.port(), "Check ansible_user");
    }

    @Test
    void agentSparesThePassphraseAndIdentitiesOnlyLimitsIt() throws IOException {
        Path key = sshd.authorize(generateKey(home.resolve("key"), "", "-t", "rsa", "-b", 2048));
        try (Exec.Running agent = agentHolding(key)) {
            Exec.of("ssh-keygen", "-p", "-a", 1, "-P", "", "-N", "passphrase", "-f", key)
                    .run()
                    .assertSuccess();

            assertThat(user.unset(KEY).logsIn()).isTrue();
            assertThat(user.set("ansible_ssh_common_args", "-o IdentitiesOnly=yes")
                            .failure())
                    .hasMessageContaining("no key to offer");
            assertThat(user.set(KEY, key).logsIn()).isTrue();
            assertThat(user.set(KEY, key + ".pub").logsIn()).isTrue();
            assertThat(user.client()).isEqualTo(Client.SSHJ);
        }
    }

    @Test
    void agentThatHasGoneIsPassedOver() {
        assertThat(user.agent(home.resolve("gone")).logsIn()).isTrue();
    }

    @Test
    void certificateBesideTheKeyOrInTheAgentGoesThroughTheSystemsSsh() {
        Path key = generateKey(home.resolve("key"), "", "-t", "ed25519");
        Exec.of("ssh-keygen", "-s", authority, "-I", "test", "-n", System.getProperty("user.name"), key + ".pub")
                .run()
                .assertSuccess();

        assertThat(user.set(KEY, key).logsIn()).isTrue();
        try (Exec.Running agent = agentHolding(key)) {
            assertThat(user.unset(KEY).logsIn()).isTrue();
            assertThat(user.client()).isEqualTo(Client.OPENSSH);
        }
    }

    private Path lockedKey(String kind) throws IOException {
        return sshd.authorize(generateKey(home.resolve(kind), "passphrase", "-t", kind));
    }

    private Exec.Running agentHolding(Path key) {
        Path socket = home.resolve("agent");
        Exec.Running agent =
                Exec.of(Programs.onPath("ssh-agent"), "-D", "-a", socket).start();
        agent.awaitOutput("SSH_AUTH_SOCK");
        Exec.of("ssh-add", key).environment("SSH_AUTH_SOCK", socket).run().assertSuccess();
        user.agent(socket);
        return agent;
    }
}
