package dev.fabricbench.bench.parse;

import dev.fabricbench.bench.results.GpuDirect;
import dev.fabricbench.bench.results.Transport;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the network that NCCL logs under {@code NCCL_DEBUG=INFO}, and where nccl-tests places its ranks. */
final class NcclLog {
    private static final Pattern CHOSEN = Pattern.compile("NCCL INFO Using network (.+)$");
    private static final Pattern CHANNEL = Pattern.compile(" via NET/([^/]+)/\\d+(\\S*)");
    private static final Pattern OFFERED = Pattern.compile("NET/(IB|Socket) : Using ([^;]*)");
    private static final Pattern DEVICE = Pattern.compile("\\[\\d+\\]([\\w.-]+):");
    private static final Pattern RANK = Pattern.compile("^#\\s+Rank\\s+\\d+ .*\\bon\\s+(\\S+) device");
    private static final Pattern PROVIDER = Pattern.compile("NET/OFI Selected [Pp]rovider is (\\w+)");
    private static final String PLUGIN = "OFI";

    private NcclLog() {}

    static LibraryLog read(ToolOutput output) {
        ToolOutput ended = new ToolOutput(output.lines(), "");
        List<MatchResult> channels = ended.find(CHANNEL).toList();
        List<String> chosen = Stream.concat(ended.find(CHOSEN), channels.stream())
                .map(match -> match.group(1))
                .distinct()
                .toList();
        // NCCL starts every network that it has, even one ruled out by NCCL_NET; only the one it takes counts.
        List<String> networks = chosen.isEmpty()
                ? Stream.concat(
                                ended.find(PROVIDER).map(match -> PLUGIN),
                                ended.find(OFFERED).map(match -> match.group(1)))
                        .limit(1)
                        .toList()
                : chosen;
        return new LibraryLog(
                networks.stream().flatMap(network -> transports(ended, network)).toList(),
                ended.find(RANK).map(rank -> rank.group(1)).toList(),
                gpuDirect(channels));
    }

    private static Stream<Transport> transports(ToolOutput output, String network) {
        Transport.Kind kind = kind(network);
        List<Transport> named = isLibfabric(network)
                ? output.find(PROVIDER)
                        .map(provider -> LibfabricLog.transport(provider.group(1), null))
                        .toList()
                : output.find(OFFERED)
                        .filter(offered -> network.startsWith(offered.group(1)))
                        .flatMap(offered -> DEVICE.matcher(offered.group(2)).results())
                        .map(device -> new Transport("nccl", network, kind, device.group(1)))
                        .toList();
        return named.isEmpty() ? Stream.of(new Transport("nccl", network, kind, null)) : named.stream();
    }

    private static boolean isLibfabric(String network) {
        return network.endsWith("Libfabric") || network.equals(PLUGIN);
    }

    private static Transport.Kind kind(String network) {
        if (network.startsWith("IB")) {
            return Transport.Kind.RDMA;
        }
        return network.equals("Socket") ? Transport.Kind.TCP : Transport.Kind.UNKNOWN;
    }

    private static GpuDirect gpuDirect(List<MatchResult> channels) {
        if (channels.isEmpty()) {
            return GpuDirect.UNKNOWN;
        }
        return channels.stream().allMatch(channel -> channel.group(2).contains("GDRDMA"))
                ? GpuDirect.AVAILABLE
                : GpuDirect.STAGED;
    }
}
