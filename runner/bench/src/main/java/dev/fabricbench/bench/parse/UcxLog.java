package dev.fabricbench.bench.parse;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.results.GpuDirect;
import dev.fabricbench.bench.results.Transport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the lanes that UCX logs at level info, and the tables of {@code UCX_PROTO_INFO}. */
final class UcxLog {
    private static final Pattern ENDPOINT =
            Pattern.compile("ep_cfg\\[\\d+\\]|(?:(self|intra-node|inter-node) )?cfg#\\d+");
    private static final Pattern LANES = Pattern.compile("(\\w+)\\(([^()]*/[^()]*)\\)");
    private static final Pattern ROUTE = Pattern.compile("\\b([a-z]\\w*)/([\\w.-]+)");
    private static final Pattern PROCESS = Pattern.compile("\\[([^\\[\\]\\s]+:\\d+) *:[^\\]]*\\]");
    private static final Pattern TABLE_ROW = Pattern.compile("\\|\\s*(\\d[\\w.]*)\\s*\\|([^|]*)\\|([^|]*)\\|$");
    private static final Pattern FROM_GPU = Pattern.compile("\\bfrom (?:cuda|rocm)");
    private static final Pattern VIA_HOST = Pattern.compile("cuda_copy|rocm_copy|frag host|copy-in|copy to attached");
    private static final Pattern GPU_FRAGMENTS = Pattern.compile("frag (?:cuda|rocm)");
    private static final Pattern RDMA = Pattern.compile("(?:rc|ud|dc|gga)(?:_\\w+)?|srd");
    private static final Pattern LOCAL = Pattern.compile("self|sysv|posix|mm|cma|knem|xpmem|(?:cuda|rocm|gdr|ze)_\\w+");
    private static final Set<String> CONTROL_LANES = Set.of("ka", "keepalive", "wireup");

    private final Map<String, Table> tables = new HashMap<>();
    private final List<Transport> transports = new ArrayList<>();
    private final Set<GpuDirect> largeGpuMessages = new HashSet<>();

    /** How far an endpoint reaches. */
    private enum Reach {
        SELF,
        NODE,
        /** The log says that the peer is on another node. */
        OTHER_NODE,
        /** Nothing says that it is on this one. */
        NETWORK;

        boolean leavesNode() {
            return this == OTHER_NODE || this == NETWORK;
        }
    }

    /** The heading of the table that a process is printing. */
    private record Table(Reach reach, boolean fromGpu) {}

    private UcxLog() {}

    static LibraryLog read(ToolOutput output) {
        UcxLog log = new UcxLog();
        output.all().stream()
                .filter(line -> !line.startsWith("{") && (line.contains("cfg") || line.endsWith("|")))
                .forEach(log::read);
        GpuDirect gpuDirect = Stream.of(GpuDirect.STAGED, GpuDirect.AVAILABLE)
                .filter(log.largeGpuMessages::contains)
                .findFirst()
                .orElse(GpuDirect.UNKNOWN);
        return new LibraryLog(log.transports, List.of(), gpuDirect);
    }

    private void read(String line) {
        Matcher endpoint = ENDPOINT.matcher(line);
        if (line.contains("|")) {
            readTable(line, endpoint);
        } else if (endpoint.find()) {
            List<Transport> routes = LANES.matcher(line.substring(endpoint.end()))
                    .results()
                    .filter(lanes -> !CONTROL_LANES.contains(lanes.group(1)))
                    .flatMap(lanes -> routes(lanes.group(2)).stream())
                    .toList();
            add(endpoint.group(1) == null ? reach(routes) : reach(endpoint.group(1)), routes);
        }
    }

    private void readTable(String line, Matcher endpoint) {
        String process = PROCESS.matcher(line)
                .results()
                .findFirst()
                .map(prefix -> prefix.group(1))
                .orElse("");
        if (endpoint.find()) {
            tables.put(process, new Table(reach(requireNonNullElse(endpoint.group(1), "")), false));
        }
        Table table = tables.get(process);
        Matcher row = TABLE_ROW.matcher(line);
        if (table == null) {
            return;
        }
        if (row.find()) {
            List<Transport> routes = routes(row.group(3));
            add(table.reach(), routes);
            if (table.fromGpu() && table.reach().leavesNode() && row.group(1).endsWith("inf")) {
                largeGpuMessages.add(gpuDirect(row.group(2), routes));
            }
        } else if (FROM_GPU.matcher(line).find()) {
            tables.put(process, new Table(table.reach(), true));
        }
    }

    /** Small messages are copied in any case, so only the protocol for the largest tells. */
    private static GpuDirect gpuDirect(String protocol, List<Transport> routes) {
        // A pipeline names its copying transport wherever its fragments are, and from 1.18 on it says where they are.
        boolean fragmentsOnGpu = GPU_FRAGMENTS.matcher(protocol).find() && !protocol.contains("frag host");
        if ((!fragmentsOnGpu && VIA_HOST.matcher(protocol).find())
                || routes.stream().anyMatch(route -> route.kind() == Transport.Kind.TCP)) {
            return GpuDirect.STAGED;
        }
        boolean direct = (fragmentsOnGpu || protocol.contains("zero-copy"))
                && routes.stream().anyMatch(route -> route.kind() == Transport.Kind.RDMA);
        return direct ? GpuDirect.AVAILABLE : GpuDirect.UNKNOWN;
    }

    private void add(Reach reach, List<Transport> routes) {
        routes.stream()
                .filter(route -> !route.name().equals("self"))
                .filter(route -> reach.leavesNode() || (reach == Reach.NODE && route.kind() == Transport.Kind.LOCAL))
                .map(route -> reach == Reach.OTHER_NODE && route.name().equals("cuda_ipc")
                        ? new Transport(route.library(), route.name(), Transport.Kind.NVLINK, route.device())
                        : route)
                .forEach(transports::add);
    }

    private static Reach reach(String scope) {
        return switch (scope) {
            case "self" -> Reach.SELF;
            case "intra-node" -> Reach.NODE;
            case "inter-node" -> Reach.OTHER_NODE;
            default -> Reach.NETWORK;
        };
    }

    /** Older versions do not say how far an endpoint reaches, but its memory lanes show it. */
    private static Reach reach(List<Transport> routes) {
        if (routes.stream().anyMatch(route -> route.name().equals("self"))) {
            return Reach.SELF;
        }
        boolean sharesMemory = routes.stream()
                .anyMatch(route ->
                        route.kind() == Transport.Kind.LOCAL && !route.name().contains("_"));
        return sharesMemory ? Reach.NODE : Reach.NETWORK;
    }

    private static List<Transport> routes(String text) {
        return ROUTE.matcher(text)
                .results()
                .map(route -> new Transport("ucx", route.group(1), kind(route.group(1)), route.group(2)))
                .toList();
    }

    private static Transport.Kind kind(String name) {
        if (name.equals("tcp")) {
            return Transport.Kind.TCP;
        }
        if (RDMA.matcher(name).matches()) {
            return Transport.Kind.RDMA;
        }
        return LOCAL.matcher(name).matches() ? Transport.Kind.LOCAL : Transport.Kind.UNKNOWN;
    }
}
