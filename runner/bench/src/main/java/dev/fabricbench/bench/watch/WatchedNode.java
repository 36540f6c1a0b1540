package dev.fabricbench.bench.watch;

import dev.fabricbench.bench.fabric.CounterSnapshot;
import dev.fabricbench.bench.fabric.Counters;
import dev.fabricbench.bench.fabric.Hardware;
import dev.fabricbench.bench.fabric.PortHealth;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.fabric.TrafficMeter;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The readings of one node's counters, from the first to the latest. */
final class WatchedNode {
    private final RemoteHost remote;
    private final Hardware hardware;
    private final Sockets sockets;
    private final CounterSnapshot first;
    private CounterSnapshot previous;
    private CounterSnapshot latest;

    /** Takes the first reading. */
    WatchedNode(RemoteHost remote, Hardware hardware, Cancellation cancellation) {
        this.remote = remote;
        this.hardware = hardware;
        this.first = Counters.read(remote, cancellation).second();
        this.sockets = new Sockets(Sockets.list(remote, cancellation));
        this.previous = first;
        this.latest = first;
    }

    String name() {
        return remote.name();
    }

    void read(Cancellation cancellation) {
        CounterSnapshot now = Counters.read(remote, cancellation).second();
        sockets.add(Sockets.list(remote, cancellation));
        previous = latest;
        latest = now;
    }

    /** Whether its clock has moved on since the first reading. */
    boolean hasRates() {
        return latest.time().compareTo(first.time()) > 0;
    }

    /** Since the first reading. */
    NodeActivity activity() {
        return since(first);
    }

    /** Between the last two readings, but with all the link events since the first. */
    NodeActivity lately() {
        return since(latest.time().compareTo(previous.time()) > 0 ? previous : first);
    }

    private NodeActivity since(CounterSnapshot start) {
        List<Evidence.Traffic> rates = new TrafficMeter(hardware, start, latest)
                .traffic(name()).stream()
                        .map(bytes -> new Evidence.Traffic(
                                name(),
                                bytes.device(),
                                bytes.kind(),
                                perSecond(bytes.sent(), start),
                                perSecond(bytes.received(), start)))
                        .toList();
        Map<Sockets.Route, Long> connections = new HashMap<>(sockets.moved());
        connections.replaceAll((route, bytes) -> perSecond(bytes, first));
        PortHealth health = new PortHealth(first, latest);
        List<Evidence.PortEvent> events = new NodeActivity(name(), hardware, rates, connections, Map.of(), List.of())
                .rails().stream()
                        .flatMap(rail -> health.events(name(), hardware, rail).stream())
                        .toList();
        return new NodeActivity(name(), hardware, rates, connections, sockets.turnover(), events);
    }

    private long perSecond(long bytes, CounterSnapshot start) {
        return Math.round(bytes * 1e9 / latest.time().minus(start.time()).toNanos());
    }
}
