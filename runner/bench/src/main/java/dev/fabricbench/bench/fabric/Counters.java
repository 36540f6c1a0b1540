package dev.fabricbench.bench.fabric;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.Script;
import java.time.Duration;

/**
 * A node's traffic counters, read twice a moment apart, so that traffic which is not ours shows.
 *
 * @param peerMemory whether a module is loaded that lets RDMA adapters reach GPU memory
 */
public record Counters(ProbeOutput first, ProbeOutput second, boolean peerMemory) {
    public static final Duration PAUSE = Duration.ofMillis(100);

    private static final Script READ =
            Script.resource(Counters.class, "counters.sh").selfContained();

    public static Counters read(RemoteHost host, Cancellation cancellation) {
        Command read = READ.call(host.sysfs(), Double.toString(PAUSE.toMillis() / 1e3));
        ProbeOutput listing = ProbeOutput.parse(host.ask("read the traffic counters", read, cancellation));
        return new Counters(listing.under("first"), listing.under("second"), listing.has("peer_memory"));
    }
}
