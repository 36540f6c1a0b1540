package dev.fabricbench.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import dev.fabricbench.lab.Accounts;
import dev.fabricbench.lab.Lab;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.lab.Node;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A lab for a test. Closing it asserts that none of its processes and files is left. */
public final class TestLab implements AutoCloseable {
    /** What runs on an idle node: its init, and sshd. */
    private static final String SYSTEM_PROCESS =
            "(/bin/sh /usr/sbin/lab-init|sleep infinity$|sshd[:-]|/usr/sbin/sshd).*";

    private final Lab lab;

    private TestLab(Lab lab) {
        this.lab = lab;
    }

    public static TestLab start(int nodes) {
        return start(LabSpec.of(nodes));
    }

    /** Skips the test where the lab cannot exist: off Linux, or with real users for anyone but root. */
    public static TestLab start(LabSpec spec) {
        assumeLinux();
        if (spec.realUsers()) {
            assumeRoot();
        }
        return new TestLab(Lab.temporary(spec));
    }

    public static void assumeLinux() {
        assumeTrue("Linux".equals(System.getProperty("os.name")), "the lab needs Linux");
    }

    public static void assumeRoot() {
        assumeTrue(new UnixSystem().getUid() == 0, "a lab with real users needs root");
    }

    /** Every process of the running lab in a folder, for asserting later that they are gone. */
    public static List<ProcessHandle> processesIn(Path folder) {
        ProcessHandle supervisor = Lab.supervisorIn(folder).orElseThrow();
        return Stream.concat(Stream.of(supervisor), supervisor.descendants()).toList();
    }

    public List<String> nodes() {
        return lab.inventory().spec().nodes().stream().map(Node::name).toList();
    }

    public Path folder() {
        return lab.files().folder();
    }

    public Path inventory() {
        return lab.files().inventory();
    }

    public Path sshConfig() {
        return lab.files().sshConfig();
    }

    public Path knownHosts() {
        return lab.files().knownHosts();
    }

    public Path privateKey() {
        return lab.files().privateKey();
    }

    /** The node's SSH port on 127.0.0.1. */
    public int port(String node) {
        return lab.inventory().hosts().get(nodes().indexOf(node)).port();
    }

    /** A shell command on a node, not yet started. The node may be {@code USER@NODE}. */
    public Exec ssh(String node, String command) {
        return Exec.of(Programs.onPath("ssh"), "-F", sshConfig(), "-o", "BatchMode=yes", node, command);
    }

    public Exec.Result run(String node, String command) {
        return ssh(node, command).run();
    }

    /** What a command that must succeed prints, stripped. */
    public String output(String node, String command) {
        return run(node, command).assertSuccess().stdout().strip();
    }

    /** The command lines on a node that are neither its own system nor this query. */
    public List<String> strayProcesses(String node) {
        return output(Accounts.USER + "@" + node, "exec ps -e -ww -o args=")
                .lines()
                .filter(line ->
                        !line.matches(SYSTEM_PROCESS) && !line.startsWith("ps -e") && !line.endsWith("<defunct>"))
                .toList();
    }

    /** Asserts that no node has a stray process, once those that are ending have ended. */
    public void assertIdle() {
        for (String node : nodes()) {
            await().atMost(Duration.ofSeconds(30))
                    .pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(250))
                    .untilAsserted(() -> assertThat(strayProcesses(node))
                            .as("processes on " + node)
                            .isEmpty());
        }
    }

    @Override
    public void close() {
        List<ProcessHandle> processes = processesIn(folder());
        lab.close();
        assertThat(processes).noneMatch(ProcessHandle::isAlive);
        assertThat(folder()).doesNotExist();
    }
}
