package dev.fabricbench.bench.parse;

import dev.fabricbench.bench.results.GpuDirect;
import dev.fabricbench.bench.results.Transport;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the routes that NCCL logs under {@code NCCL_DEBUG=INFO}, and where nccl-tests places its ranks. */
final class NcclLog {
    private static final Pattern CHOSEN =
            Pattern.compile("INFO Using (?:(?:in|ex)ternal Network|network(?: plugin)?) (.+)$");
    private static final Pattern CHANNEL = Pattern.compile(" via (?:COLL)?NET/([^/]+)/\\d+(\\S*)");
    private static final Pattern OFFERED = Pattern.compile("NET/(IB|Socket) : Using ([^;]*)");
    private static final Pattern DEVICE = Pattern.compile("\\[\\d+\\]([\\w.-]+):");
    private static final Pattern RANK = Pattern.compile("^#\\s+Rank\\s+\\d+ .*\\bon\\s+(\\S+) device");
    private static final Pattern PROVIDER = Pattern.compile("NET/OFI Selected [Pp]rovider is (\\w+)");
    private static final Pattern OTHER_CHANNEL = Pattern.compile("\\] via (P2P/MNNVL|P2P|SHM|direct shared memory)");
    private static final Pattern NODES = Pattern.compile(" nRanks \\d+ nNodes (\\d+) ");
    private static final Pattern PRINTER = Pattern.compile("(?<![\\w.:-])([\\w.-]++):\\d++(?::\\d++)? \\[\\d+\\] ");

    /** A last line without its line break is read only if no cut can have changed its meaning. */
    private static final Pattern WHOLE_TAIL =
            Pattern.compile("(?:[Nn]etwork Socket|GDRDMA|/MNNVL|/Shared|shared memory)$");

    /** NCCL's own, and the plug-ins of HPC-X and of Google Cloud. */
    private static final Pattern VERBS = Pattern.compile("g?IB.*|SHARP|NCCL RDMA Plugin.*");

    private static final String PLUGIN = "OFI";
    private static final Transport MNNVL = new Transport("nccl", "P2P/MNNVL", Transport.Kind.NVLINK, null);
    private static final Transport WITHIN_NODE = new Transport("nccl", "intra-node", Transport.Kind.LOCAL, null);

    private NcclLog() {}

    static LibraryLog read(ToolOutput output) {
        ToolOutput log = new ToolOutput(
                output.all().stream()
                        .filter(line -> line.contains("NCCL") || line.contains(" via ") || line.contains("NET/"))
                        .filter(line -> !line.equals(output.tail())
                                || WHOLE_TAIL.matcher(line).find())
                        .toList(),
                "");
        List<String> rankHosts = output.find(RANK).map(rank -> rank.group(1)).toList();
        List<MatchResult> channels = log.find(CHANNEL).toList();
        List<Transport> offNetwork = offNetwork(log);
        List<String> networks =
                channels.stream().map(match -> match.group(1)).distinct().toList();
        if (networks.isEmpty()) {
            networks = loaded(log);
            // NCCL loads a network, and says that it is using it, even if all ranks can do without.
            if (!networks.isEmpty() && needsNoNetwork(log, rankHosts, offNetwork)) {
                return new LibraryLog(
                        offNetwork.isEmpty() ? List.of(WITHIN_NODE) : offNetwork, rankHosts, GpuDirect.UNKNOWN);
            }
        }
        return new LibraryLog(
                Stream.concat(networks.stream().flatMap(network -> transports(log, network)), offNetwork.stream())
                        .toList(),
                rankHosts,
                gpuDirect(channels));
    }

    /** NCCL starts every network that it has, even one ruled out by NCCL_NET; only the one it takes counts. */
    private static List<String> loaded(ToolOutput log) {
        List<String> chosen =
                log.find(CHOSEN).map(match -> match.group(1)).distinct().toList();
        return chosen.isEmpty()
                ? Stream.concat(
                                log.find(PROVIDER).map(match -> PLUGIN),
                                log.find(OFFERED).map(match -> match.group(1)))
                        .limit(1)
                        .toList()
                : chosen;
    }

    private static List<Transport> offNetwork(ToolOutput log) {
        List<Transport> channels = log.find(OTHER_CHANNEL)
                .map(match -> match.group(1).startsWith("direct") ? "SHM" : match.group(1))
                .distinct()
                .map(name ->
                        name.equals(MNNVL.name()) ? MNNVL : new Transport("nccl", name, Transport.Kind.LOCAL, null))
                .toList();
        return channels.isEmpty() && log.contains(" MNNVL 1") ? List.of(MNNVL) : channels;
    }

    /** To NCCL the hosts of one NVLink domain are one node. The log of a single rank may show only its neighbours. */
    private static boolean needsNoNetwork(ToolOutput log, List<String> rankHosts, List<Transport> offNetwork) {
        List<String> nodeCounts =
                log.find(NODES).map(match -> match.group(1)).distinct().toList();
        if (!nodeCounts.isEmpty()) {
            return nodeCounts.equals(List.of("1"));
        }
        if (offNetwork.contains(MNNVL)) {
            return true;
        }
        long hosts = Stream.concat(rankHosts.stream(), log.find(PRINTER).map(match -> match.group(1)))
                .map(host -> host.replaceFirst("\\..*", ""))
                .distinct()
                .count();
        return hosts <= 1 && (!rankHosts.isEmpty() || !offNetwork.isEmpty());
    }

    private static Stream<Transport> transports(ToolOutput output, String network) {
        Transport.Kind kind = kind(network);
        List<Transport> named = isLibfabric(network)
                ? output.find(PROVIDER)
                        .map(provider -> LibfabricLog.transport(provider.group(1), null))
                        .toList()
                : output.find(OFFERED)
                        .filter(offered -> kind(offered.group(1)) == kind)
                        .flatMap(offered -> DEVICE.matcher(offered.group(2)).results())
                        .map(device -> new Transport("nccl", network, kind, device.group(1)))
                        .toList();
        return named.isEmpty() ? Stream.of(new Transport("nccl", network, kind, null)) : named.stream();
    }

    private static boolean isLibfabric(String network) {
        return network.endsWith("Libfabric") || network.equals(PLUGIN);
    }

    private static Transport.Kind kind(String network) {
        if (VERBS.matcher(network).matches()) {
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
