package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Channel;
import dev.fabricbench.remote.connection.ProcessChannel;
import dev.fabricbench.remote.connection.Transport;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.connection.UnreachableException.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Starts the system's ssh for each shell. */
final class OpenSshTransport implements Transport {
    /** A terminal's Ctrl-C must not end ssh, which is still needed to clean up. */
    private static final List<String> IGNORING_INTERRUPT = List.of("/bin/sh", "-c", "trap '' INT; exec \"$@\"", "sh");

    private final SshServer server;
    private final String neededFor;
    private final SshFailures failures;

    OpenSshTransport(SshServer server, String neededFor) {
        this.server = server;
        this.neededFor = neededFor;
        this.failures = new SshFailures(server);
    }

    @Override
    public Channel open(Cancellation cancellation) {
        KnownHosts.createFolder(server);
        ProcessBuilder ssh = new ProcessBuilder(command());
        ssh.environment().putAll(server.environment().variables());
        try {
            return new ProcessChannel(ssh.start());
        } catch (IOException e) {
            throw explain(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public UnreachableException explain(String stderr) {
        List<String> lines = stderr.lines()
                .filter(line -> !line.startsWith("Warning: Permanently added"))
                .toList();
        String lastWords = String.join("; ", lines.subList(Math.max(0, lines.size() - 3), lines.size()));
        if (stderr.startsWith("sh: ")) {
            return failures.of(
                    Step.CONNECT,
                    neededFor + " needs the program " + program() + ": " + lastWords,
                    "Install the OpenSSH client.");
        }
        if (stderr.contains("HOST IDENTIFICATION HAS CHANGED")) {
            return failures.changedKey(KnownHosts.of(server).source(), "another key");
        }
        if (stderr.contains("Host key verification failed")) {
            return failures.untrustedKey(lastWords);
        }
        if (mentions(stderr, "Permission denied (", "Too many authentication failures")) {
            return failures.refused(lastWords + " (" + neededFor
                    + " needs the system's ssh, which is given no password or passphrase)");
        }
        if (stderr.contains("Could not resolve hostname")) {
            return failures.unknownName();
        }
        if (mentions(stderr, "timed out", "Connection refused", "No route to host", "is unreachable")) {
            return failures.noAnswer(lastWords);
        }
        if (mentions(stderr, "kex_exchange_identification", "Connection closed by", "Connection reset")) {
            return failures.hungUp(lastWords);
        }
        if (mentions(stderr, "command-line", "usage: ssh")) {
            return failures.of(
                    Step.RESOLVE,
                    "ssh refuses its arguments: " + lines.get(0),
                    "Correct the host's ansible_ssh_common_args and ansible_ssh_extra_args.");
        }
        return failures.noShell(lastWords);
    }

    private String program() {
        return server.endpoint().executable().orElse("ssh");
    }

    private List<String> command() {
        List<String> command = new ArrayList<>(IGNORING_INTERRUPT);
        command.addAll(List.of(
                program(),
                "-oBatchMode=yes",
                "-oRemoteCommand=none",
                "-oStrictHostKeyChecking=" + server.hostKeyChecking(),
                "-oConnectTimeout=" + server.connectTimeout().toSeconds(),
                "-oServerAliveInterval=" + server.aliveInterval(),
                "-oServerAliveCountMax=" + server.aliveCount()));
        command.addAll(server.endpoint().arguments());
        command.addAll(List.of("-T", "--", server.endpoint().address(), SshTransport.SHELL));
        return command;
    }

    private static boolean mentions(String text, String... phrases) {
        return Stream.of(phrases).anyMatch(text::contains);
    }
}
