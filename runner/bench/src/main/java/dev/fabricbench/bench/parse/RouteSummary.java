package dev.fabricbench.bench.parse;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Transport;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Answers "did my job fall back?" from what its libraries logged. */
public final class RouteSummary {
    private RouteSummary() {}

    public static String of(LibraryLog log) {
        if (log.transports().isEmpty()) {
            return "The log does not say what carried the data. Run the job with NCCL_DEBUG=INFO, UCX_LOG_LEVEL=info,"
                    + " I_MPI_DEBUG=5, or OMPI_MCA_mtl_ofi_verbose=1 and OMPI_MCA_btl_base_verbose=30.";
        }
        Map<Transport.Kind, String> routes = log.transports().stream()
                .collect(groupingBy(
                        Transport::kind, TreeMap::new, Collectors.mapping(Transport::toString, joining(", "))));
        String carriers = routes.entrySet().stream()
                .map(kind -> describe(kind.getKey()) + " (" + kind.getValue() + ")")
                .collect(joining(" and "));
        boolean onlyTcp = routes.keySet().equals(Set.of(Transport.Kind.TCP));
        return "By the log, data went " + carriers + (onlyTcp ? ", and not over RDMA" : "")
                + switch (log.gpuDirect()) {
                    case AVAILABLE -> ", with GPUDirect.";
                    case STAGED -> ". GPU buffers were staged through the host.";
                    case UNKNOWN -> ".";
                };
    }

    private static String describe(Transport.Kind kind) {
        return switch (kind) {
            case RDMA -> "over RDMA";
            case TCP -> "over TCP";
            case NVLINK -> "over NVLink between nodes";
            case LOCAL -> "only within a node";
            case UNKNOWN -> "through a layer that does not name its transport";
        };
    }
}
