package dev.fabricbench.bench.parse;

import dev.fabricbench.bench.results.GpuDirect;
import dev.fabricbench.bench.results.Transport;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the communication libraries say about the route they chose.
 *
 * @param transports those between nodes; only if there are none, those within a node
 * @param rankHosts the distinct hosts that the log places ranks on; empty if it does not say
 */
public record LibraryLog(List<Transport> transports, List<String> rankHosts, GpuDirect gpuDirect) {
    public static final LibraryLog SILENT = new LibraryLog(List.of(), List.of(), GpuDirect.UNKNOWN);

    public LibraryLog {
        transports = transports.stream().distinct().toList();
        rankHosts = rankHosts.stream().distinct().toList();
    }

    /** Reads the lines of UCX, libfabric, Intel MPI, Open MPI and NCCL, whichever tool ran over them. */
    public static LibraryLog read(String text) {
        return read(ToolOutput.of(text));
    }

    public static LibraryLog read(ToolOutput output) {
        return UcxLog.read(output)
                .and(LibfabricLog.read(output))
                .and(NcclLog.read(output))
                .and(openMpisOwnTcp(output));
    }

    /** Open MPI opens a connection of its own only when it has a message to send on it. */
    private static LibraryLog openMpisOwnTcp(ToolOutput output) {
        return output.contains("btl: tcp: attempting to connect() to")
                ? new LibraryLog(
                        List.of(new Transport("openmpi", "tcp", Transport.Kind.TCP, null)),
                        List.of(),
                        GpuDirect.UNKNOWN)
                : SILENT;
    }

    /** What both logs say; one staged transfer outweighs any number of direct ones. */
    public LibraryLog and(LibraryLog other) {
        List<Transport> all =
                Stream.concat(transports.stream(), other.transports.stream()).toList();
        List<Transport> betweenNodes = all.stream()
                .filter(transport -> transport.kind() != Transport.Kind.LOCAL)
                .toList();
        return new LibraryLog(
                betweenNodes.isEmpty() ? all : betweenNodes,
                Stream.concat(rankHosts.stream(), other.rankHosts.stream()).toList(),
                gpuDirect == GpuDirect.UNKNOWN || other.gpuDirect == GpuDirect.STAGED ? other.gpuDirect : gpuDirect);
    }
}
