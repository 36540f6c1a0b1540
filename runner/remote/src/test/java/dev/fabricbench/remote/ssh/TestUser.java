package dev.fabricbench.remote.ssh;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.Connection;
import dev.fabricbench.remote.connection.Endpoint;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.host.Endpoints;
import dev.fabricbench.remote.shell.ShellConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A user with a home of their own, and an inventory of one host. */
final class TestUser {
    final Queue<String> typed = new ConcurrentLinkedQueue<>();
    final SshEnvironment environment;

    private final Path home;
    private final Map<String, String> process = new HashMap<>(Map.of("SSH_AUTH_SOCK", ""));
    private final Map<String, String> variables = new HashMap<>();

    TestUser(Path home, int port, Path key) throws IOException {
        this.home = home;
        environment = new SshEnvironment(
                home, process, question -> Optional.ofNullable(typed.poll()).map(String::toCharArray));
        Files.createDirectories(home.resolve(".ssh"));
        configure("");
        // ssh takes the home from the password file, so it has to be told.
        set("ansible_ssh_args", "-F '" + home.resolve(".ssh/config") + "'");
        set("ansible_host", "127.0.0.1").set("ansible_port", port).set("ansible_ssh_private_key_file", key);
    }

    TestUser(Path home, TestSshd sshd) throws IOException {
        this(home, sshd.port(), sshd.clientKey());
    }

    TestUser set(String variable, Object value) {
        variables.put(variable, value.toString());
        return this;
    }

    TestUser unset(String... names) {
        for (String name : names) {
            variables.remove(name);
        }
        return this;
    }

    TestUser with(Client client) {
        return client == Client.OPENSSH ? set("ansible_ssh_executable", "ssh") : this;
    }

    TestUser agent(Path socket) {
        process.put("SSH_AUTH_SOCK", socket.toString());
        return this;
    }

    /** Writes ~/.ssh/config. */
    TestUser configure(String text) throws IOException {
        Files.writeString(
                home.resolve(".ssh/config"), text + """

                Host *
                  UserKnownHostsFile "%s"
                  GlobalKnownHostsFile /dev/null
                  IdentityFile "%s"
                """.formatted(knownHosts(), home.resolve(".ssh/id_ed25519")));
        return this;
    }

    Path knownHosts() {
        return home.resolve(".ssh/known_hosts");
    }

    Endpoint endpoint() {
        return new Endpoints(home, environment).of("node1", name -> Optional.ofNullable(variables.get(name)));
    }

    Connection connection() {
        return new ShellConnection(endpoint());
    }

    Client client() {
        SshServer server = SshServer.resolve((SshEndpoint) endpoint(), new Cancellation());
        return SshjLimits.exceededBy(server).isPresent() ? Client.OPENSSH : Client.SSHJ;
    }

    /** Logs in afresh, and returns what the line prints. */
    String run(String line) {
        try (Connection connection = connection()) {
            return connection
                    .run(Command.shell(line), new Cancellation())
                    .stdout()
                    .text();
        }
    }

    boolean logsIn() {
        return run("echo in").equals("in\n");
    }

    UnreachableException failure() {
        return catchThrowableOfType(UnreachableException.class, this::logsIn);
    }

    enum Client {
        SSHJ,
        OPENSSH
    }
}
