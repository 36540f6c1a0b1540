package dev.fabricbench.cli.run;

import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.remote.shell.NodeLease;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The other runs that have nodes which this one wants. Meeting one ends this run. */
final class NodeLockConflicts {
    private final Lifecycle life;
    private final Map<String, Set<String>> hostsByRun = new TreeMap<>();

    private NodeLockConflicts(Lifecycle life) {
        this.life = life;
    }

    /** Returns the claim of this run. Any user of a node can read its note, which therefore has no arguments. */
    static NodeLease claim(Invocation invocation, Lifecycle life) {
        NodeLockConflicts rivals = new NodeLockConflicts(life);
        life.defer(rivals::report);
        String note = System.getProperty("user.name") + thisMachine() + " (process "
                + ProcessHandle.current().pid() + "), who has been running " + invocation.title() + " since "
                + invocation.started().truncatedTo(ChronoUnit.SECONDS);
        return new NodeLease(note, rivals::meet);
    }

    /** Not through InetAddress, which would wait for a name server. */
    private static String thisMachine() {
        try {
            return "@" + Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        } catch (IOException notLinux) {
            return "";
        }
    }

    private void meet(String host, String note) {
        synchronized (this) {
            hostsByRun
                    .computeIfAbsent(note.isEmpty() ? "another run" : note, first -> new TreeSet<>())
                    .add(host);
        }
        life.stop(ExitCode.CANNOT_START);
    }

    private synchronized void report() {
        hostsByRun.forEach((note, hosts) -> life.screen()
                .error(String.join(", ", hosts) + (hosts.size() == 1 ? " is" : " are") + " in use by " + note
                        + ". Wait for that run, or stop it. If it was cut off, its claim ends after "
                        + NodeLease.LEASE.toSeconds() + " s. To work beside it, pass -e fabricbench_claim=false."));
    }
}
