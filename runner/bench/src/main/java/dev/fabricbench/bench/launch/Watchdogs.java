package dev.fabricbench.bench.launch;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.OutputListener;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.UnreachableException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;

/** The watchdogs of one launch. While it waits, it keeps them alive and notices when the launch cannot succeed. */
final class Watchdogs {
    private static final Duration HEARTBEAT = Duration.ofSeconds(3);
    private static final Duration GLANCE = Duration.ofMillis(100);

    private final String launch = UUID.randomUUID().toString();
    private final LaunchLimits limits;
    private final Cancellation cancellation;
    private final List<Watchdog> watchdogs = new CopyOnWriteArrayList<>();
    private final Cancellation released = new Cancellation();
    private final long started = System.nanoTime();

    Watchdogs(LaunchLimits limits, Cancellation cancellation) {
        this.limits = limits;
        this.cancellation = cancellation;
        Background.attempt(this::beatUntilReleased);
    }

    Watchdog start(RemoteHost host, List<String> words, OutputListener listener) {
        Watchdog watchdog = new Watchdog(host, launch, limits, words, listener, cancellation);
        watchdogs.add(watchdog);
        return watchdog;
    }

    /** Waits a moment, or until the job exits, then throws if time is up or a node is gone. */
    void glanceAt(Watchdog job) {
        if (job.exitsWithin(GLANCE, cancellation)) {
            return;
        }
        if (elapsed().compareTo(limits.timeout()) >= 0) {
            throw LaunchFailure.timedOut(limits.timeout());
        }
        watchdogs.stream().filter(Watchdog::isGone).findFirst().ifPresent(gone -> {
            throw LaunchFailure.lost(gone.host());
        });
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - started);
    }

    /** Stops the launch on all nodes at once, and returns the error of the first that did not confirm it. */
    Optional<UnreachableException> release() {
        released.cancel();
        return Parallel.map(watchdogs, Watchdog::release).stream()
                .flatMap(Optional::stream)
                .findFirst();
    }

    boolean neededKill() {
        return watchdogs.stream().anyMatch(watchdog -> !watchdog.killed().isEmpty());
    }

    List<Finding> survivors() {
        return watchdogs.stream()
                .filter(watchdog -> !watchdog.survivors().isEmpty())
                .map(watchdog -> Finding.error(
                                "process-survived",
                                "Not even KILL ended " + String.join(", ", watchdog.survivors()) + " on "
                                        + watchdog.host() + ".",
                                "Such a process is stuck in a driver. Reboot the node.")
                        .onHosts(List.of(watchdog.host())))
                .toList();
    }

    private void beatUntilReleased() {
        while (!released.isCancelled()) {
            watchdogs.forEach(Watchdog::beat);
            try {
                released.sleep(HEARTBEAT);
            } catch (CancelledException done) {
                return;
            }
        }
    }
}
