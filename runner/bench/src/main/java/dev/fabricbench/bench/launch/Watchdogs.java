package dev.fabricbench.bench.launch;

import static java.util.Objects.requireNonNull;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.UnreachableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** The watchdogs of one step: one on each node, started when it is first needed and kept alive from round to round. */
final class Watchdogs implements AutoCloseable {
    private final String step =
            HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    private final Function<String, RemoteHost> remotes;
    private final Duration grace;
    private final Timeouts timeouts;
    private final Map<String, Watchdog> byHost = new ConcurrentHashMap<>();
    private final BlockingQueue<WatchdogEvent> events = new LinkedBlockingQueue<>();
    private final Cancellation closed = new Cancellation();

    Watchdogs(Function<String, RemoteHost> remotes, Duration grace, Timeouts timeouts) {
        this.remotes = remotes;
        this.grace = grace;
        this.timeouts = timeouts;
        Background.attempt(this::beatUntilClosed);
    }

    /** Sees to it that these hosts have a watchdog, and returns why some have none. */
    Map<String, LaunchFailure> open(Collection<String> hosts, Cancellation cancellation) {
        Map<String, LaunchFailure> failures = new ConcurrentHashMap<>();
        hosts.stream().filter(host -> has(host) && on(host).isGone()).forEach(this::abandon);
        Parallel.forEach(hosts.stream().filter(host -> !has(host)).toList(), host -> {
            try {
                byHost.put(
                        host,
                        new Watchdog(remotes.apply(host), step, timeouts.silence(), grace, events::add, cancellation));
            } catch (UnreachableException e) {
                failures.put(host, LaunchFailure.lost(e));
            }
        });
        return failures;
    }

    boolean has(String host) {
        return byHost.containsKey(host);
    }

    Watchdog on(String host) {
        return requireNonNull(byHost.get(host), host);
    }

    /** Waits up to the limit for an event, and returns all that have come. */
    List<WatchdogEvent> events(Duration limit) {
        List<WatchdogEvent> arrived = new ArrayList<>();
        try {
            Optional.ofNullable(events.poll(limit.toNanos(), TimeUnit.NANOSECONDS))
                    .ifPresent(arrived::add);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
        events.drainTo(arrived);
        return arrived;
    }

    /** Lets go of a watchdog that is gone or does not answer. If it still runs, it stops its launches by itself. */
    void abandon(String host) {
        Watchdog watchdog = requireNonNull(byHost.remove(host), host);
        watchdog.hangUp(false);
        Background.attempt(() -> {
            watchdog.endsWithin(grace.plus(timeouts.margin()));
            watchdog.close();
        });
    }

    /** Ends the watchdogs, whose rounds have all been stopped. A later round starts new ones. */
    void endAll() {
        List<Watchdog> all = List.copyOf(byHost.values());
        byHost.clear();
        all.forEach(watchdog -> watchdog.hangUp(true));
        long end = System.nanoTime() + timeouts.farewell().toNanos();
        for (Watchdog watchdog : all) {
            if (watchdog.endsWithin(Duration.ofNanos(end - System.nanoTime()))) {
                watchdog.close();
            } else {
                Background.attempt(watchdog::close);
            }
        }
    }

    @Override
    public void close() {
        closed.cancel();
        endAll();
    }

    private void beatUntilClosed() {
        try {
            while (!closed.isCancelled()) {
                closed.sleep(timeouts.heartbeat());
                byHost.values().forEach(Watchdog::beat);
            }
        } catch (CancelledException done) {
            // The step has ended.
        }
    }
}
