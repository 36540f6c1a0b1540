package dev.fabricbench.lab.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.lab.HostCommand;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.lab.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The life of one node: it boots, serves SSH, and boots again when its init asks for that. */
final class NodeLifecycle {
    /** The exit status with which lab-init asks for a reboot. */
    private static final int REBOOT = 10;

    private static final String SSHD = "/usr/sbin/sshd";
    private static final String SSHD_LOG = "/var/log/sshd.log";
    /** Forking makes sshd a child of the node's init, so that no process has to wait for it out here. */
    private static final String SERVE_STANDARD_INPUT = "exec setsid --fork " + SSHD + " -E " + SSHD_LOG + " -i >&0";

    private final LabSpec spec;
    private final Node node;
    private final Switch networkSwitch;
    private volatile Optional<String> initPid = Optional.empty();

    NodeLifecycle(LabSpec spec, Node node, Switch networkSwitch) {
        this.spec = spec;
        this.node = node;
        this.networkSwitch = networkSwitch;
    }

    void boot() {
        try {
            String home = spec.sharedHome() ? "home" : "nodes/" + node.name() + "/home";
            Process init = HostCommand.builder(
                            List.of("unshare", "--mount", "--pid", "--fork", "sh", "boot.sh", node.name(), home))
                    .redirectError(Redirect.INHERIT)
                    .start();
            String pid = awaitLine(init);
            mapUsers(pid);
            init.getOutputStream().write('\n');
            init.getOutputStream().close();
            awaitLine(init);
            networkSwitch.connect(node, pid);
            // The daemon listens on port 22, for the other nodes.
            HostCommand.run("", onNode(pid, SSHD, "-E", SSHD_LOG, "-4"));
            initPid = Optional.of(pid);
            new Thread(() -> stopped(init.onExit().join().exitValue()), node.name()).start();
        } catch (IOException e) {
            throw new UncheckedIOException(node.name() + " did not boot: " + e.getMessage(), e);
        }
    }

    /** Hands a client to an sshd of its own. While the node is down, the client finds its connection closed. */
    void admit(SocketChannel client) throws IOException {
        Optional<String> pid = initPid;
        if (pid.isPresent()) {
            HostCommand.builder(onNode(pid.get(), "sh", "-c", SERVE_STANDARD_INPUT))
                    .redirectInput(SocketRedirect.of(client))
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.INHERIT)
                    .start();
        }
    }

    private void stopped(int status) {
        initPid = Optional.empty();
        if (status == REBOOT) {
            networkSwitch.disconnect(node);
            boot();
        }
    }

    private String awaitLine(Process init) throws IOException {
        return Optional.ofNullable(init.inputReader(UTF_8).readLine()).orElseThrow(() -> new IOException("init ended"));
    }

    /** With one user id, the lab's user is also the node's root. */
    private void mapUsers(String pid) throws IOException {
        String map = spec.realUsers() ? "0 0 65536" : "0 1000 1";
        Files.writeString(Path.of("/proc", pid, "uid_map"), map);
        Files.writeString(Path.of("/proc", pid, "gid_map"), map);
    }

    private List<String> onNode(String pid, String... program) {
        List<String> command =
                new ArrayList<>(List.of("nsenter", "--target", pid, "--mount", "--net", "--uts", "--ipc", "--pid"));
        command.addAll(
                spec.realUsers() ? List.of("--user") : List.of("setpriv", "--inh-caps=-all", "--ambient-caps=-all"));
        command.addAll(List.of(program));
        return command;
    }
}
