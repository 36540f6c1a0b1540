package dev.fabricbench.remote.ssh;

import com.sun.security.auth.module.UnixSystem;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** A real sshd on loopback for the user who runs the tests. Unlike a lab node, it shares this machine's files. */
final class TestSshd implements AutoCloseable {
    /** As root, sshd insists on /run/sshd. */
    private static final String WITH_OWN_RUN = "mount -t tmpfs run /run && mkdir -m 755 /run/sshd && exec \"$@\"";

    private final Path folder;
    private final int port;
    private final Exec.Running sshd;

    /** The settings are lines of sshd_config. */
    TestSshd(Path folder, String... settings) throws IOException {
        this(folder, freePort(), settings);
    }

    TestSshd(Path folder, int port, String... settings) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.port = port;
        if (!Files.exists(hostKey())) {
            generateKey(hostKey(), "", "-t", "ed25519");
            authorize(generateKey(clientKey(), "", "-t", "ed25519"));
        }
        Path config = Files.writeString(
                folder.resolve("sshd_config"),
                String.join("\n", settings) + """

                ListenAddress 127.0.0.1:%s
                HostKey "%s"
                AuthorizedKeysFile "%s"
                PidFile none
                StrictModes no
                UsePAM no
                PasswordAuthentication no
                KbdInteractiveAuthentication no
                """.formatted(port, hostKey(), folder.resolve("authorized_keys")));
        Exec launcher = new UnixSystem().getUid() == 0
                ? Exec.of("unshare", "--mount", "sh", "-c", WITH_OWN_RUN, "sh")
                : Exec.of();
        sshd = launcher.arguments(Programs.onPath("sshd"), "-D", "-e", "-f", config)
                .start();
        sshd.awaitOutput("Server listening");
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    static Path generateKey(Path file, String passphrase, Object... options) {
        Exec.of(Programs.onPath("ssh-keygen"), "-q", "-a", 1, "-f", file, "-N", passphrase)
                .arguments(options)
                .run()
                .assertSuccess();
        return file;
    }

    static String publicKey(Path key) throws IOException {
        return Files.readString(Path.of(key + ".pub"));
    }

    Path authorize(Path key) throws IOException {
        Files.writeString(
                folder.resolve("authorized_keys"),
                publicKey(key),
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
        return key;
    }

    void awaitLog(String text) {
        sshd.awaitOutput(text);
    }

    int port() {
        return port;
    }

    Path hostKey() {
        return folder.resolve("host_key");
    }

    Path clientKey() {
        return folder.resolve("client_key");
    }

    /** Sends a signal to the sshd processes that serve connections. */
    void signalSessions(String signal) {
        List<Long> sessions = sshd.process()
                .descendants()
                .filter(process -> process.info().command().orElse("").contains("sshd"))
                .map(ProcessHandle::pid)
                .toList();
        Exec.of("sh", "-c", "kill -s \"$@\"", "sh", signal)
                .arguments(sessions.toArray())
                .run();
    }

    @Override
    public void close() {
        sshd.process().descendants().forEach(ProcessHandle::destroyForcibly);
        sshd.close();
    }
}
