package dev.fabricbench.bench.results;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The proof of one launch's path and what it rests on.
 *
 * @param summary what was seen, without the proof's name: {@code 8.1 GB on mlx5_ib0, 9 kB on eth0}
 * @param payload the tool's lower bound on the bytes between nodes, if it has one
 * @param transports what the library's log said
 * @param gpuDirect null for host memory
 * @param otherTraffic bytes on the launch's own devices that were not its own, and were enough to spoil its figures
 * @param portEvents the link and error counters that have grown since the step last read them
 */
public record Evidence(
        Proof proof,
        String summary,
        @Nullable Long payload,
        List<Traffic> traffic,
        List<Transport> transports,
        @Nullable GpuDirect gpuDirect,
        List<Traffic> otherTraffic,
        List<PortEvent> portEvents) {

    /**
     * How far one device's counters moved during the launch, in bytes.
     *
     * @param kind RDMA for a port's bytes less its IP bytes, TCP for a network interface
     */
    public record Traffic(String host, String device, Transport.Kind kind, long sent, long received) {}

    /**
     * A counter of link failures or errors that has grown.
     *
     * @param counter its name in sysfs, such as {@code link_downed} or {@code symbol_error}
     */
    public record PortEvent(String host, String device, String counter, long grown, long total) {}

    public Evidence {
        summary = requireNonNullElse(summary, "");
        traffic = List.copyOf(traffic);
        transports = List.copyOf(transports);
        otherTraffic = List.copyOf(otherTraffic);
        portEvents = List.copyOf(portEvents);
    }

    public Evidence(
            Proof proof,
            String summary,
            @Nullable Long payload,
            List<Traffic> traffic,
            List<Transport> transports,
            @Nullable GpuDirect gpuDirect) {
        this(proof, summary, payload, traffic, transports, gpuDirect, List.of(), List.of());
    }

    public Evidence withOtherTraffic(List<Traffic> otherTraffic) {
        return new Evidence(proof, summary, payload, traffic, transports, gpuDirect, otherTraffic, portEvents);
    }

    public Evidence withPortEvents(List<PortEvent> portEvents) {
        return new Evidence(proof, summary, payload, traffic, transports, gpuDirect, otherTraffic, portEvents);
    }

    public static Evidence unknown(String reason) {
        return new Evidence(Proof.UNKNOWN, reason, null, List.of(), List.of(), null);
    }

    /** The line, with the transports that the library says it chose; a node can have dozens of adapters. */
    public String lineWithRoutes() {
        List<String> routes =
                transports.stream().map(Transport::toString).distinct().toList();
        return line() + (routes.isEmpty() ? "" : "; negotiated " + Words.names(routes));
    }

    /** One line: {@code proven: 8.1 GB on mlx5_ib0, 9 kB on eth0}. */
    public String line() {
        return proof.label() + ": " + summary + (gpuDirect == null ? "" : "; " + gpuDirect.description());
    }
}
