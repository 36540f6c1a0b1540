package dev.fabricbench.bench.fabric;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Transport;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The environment variables that pin each communication library to a path on one host, and make it log its route. */
public record LibrarySettings(NetworkPath path, ProbedHost probed) {
    /** The socket buffers of {@code tcp-tuned}, which the kernel clamps to its own limit. */
    public static final long TUNED_BUFFER = 4 << 20;

    public Map<String, String> ucx(boolean gpuMemory) {
        Map<String, String> settings = new TreeMap<>(Map.of("UCX_LOG_LEVEL", "info"));
        if (isTcp()) {
            settings.put("UCX_TLS", gpuMemory ? "tcp,cuda_copy,cuda_ipc,sm,self" : "tcp,sm,self");
            settings.put("UCX_NET_DEVICES", names());
        } else {
            // EFA has no connection manager of its own, so connections are set up over TCP.
            settings.put(
                    "UCX_NET_DEVICES",
                    numberedPorts() + (isEfa() ? "," + probed.control().name() : ""));
        }
        if (!isTcp() && firstPort().kind() == RdmaPort.Kind.SOFTWARE) {
            // Over rxe this check drops the packets that set up a connection, and UCX waits for ever.
            settings.put("UCX_UD_VERBS_ETH_DGID_CHECK", "n");
        }
        if (isTuned()) {
            settings.putAll(Map.of(
                    "UCX_TCP_TX_SEG_SIZE", "256K",
                    "UCX_TCP_RX_SEG_SIZE", "256K",
                    "UCX_TCP_MAX_BW", "auto",
                    "UCX_TCP_SNDBUF", "4M",
                    "UCX_TCP_RCVBUF", "4M"));
        }
        if (gpuMemory) {
            settings.put("UCX_PROTO_INFO", "y");
        }
        return settings;
    }

    public Map<String, String> openMpi(boolean gpuMemory) {
        Map<String, String> parameters = new TreeMap<>();
        Map<String, String> settings = new TreeMap<>();
        if (isTcp()) {
            // The offloaded collectives would use RDMA whatever carries the messages.
            parameters.putAll(Map.of(
                    "pml", "ob1",
                    "btl", "tcp,vader,self",
                    "btl_tcp_if_include", names(),
                    "coll_hcoll_enable", "0",
                    "coll_ucc_enable", "0"));
        } else if (isEfa()) {
            parameters.putAll(
                    Map.of("pml", "cm", "mtl", "ofi", "mtl_ofi_provider_include", "efa", "mtl_ofi_verbose", "1"));
            settings.putAll(libfabric());
        } else {
            // Open MPI refuses UCX on all but Mellanox devices unless it is told "any".
            parameters.putAll(
                    Map.of("pml", "ucx", "pml_ucx_tls", "any", "pml_ucx_devices", "any", "btl", "vader,self"));
            settings.putAll(ucx(gpuMemory));
        }
        // One-sided calls choose their own component, and prefer UCX on any device whatever the pml is.
        parameters.put("osc", isTcp() || isEfa() ? "^ucx" : "ucx,sm");
        if (isTuned()) {
            parameters.put("btl_tcp_sndbuf", Long.toString(TUNED_BUFFER));
            parameters.put("btl_tcp_rcvbuf", Long.toString(TUNED_BUFFER));
        }
        if (probed.sharesProcessors()) {
            parameters.put("mpi_yield_when_idle", "1");
        }
        parameters.forEach((name, value) -> settings.put("OMPI_MCA_" + name, value));
        return settings;
    }

    public Map<String, String> intelMpi(boolean gpuMemory) {
        Map<String, String> settings = new TreeMap<>(Map.of("I_MPI_FABRICS", "shm:ofi", "I_MPI_DEBUG", "5"));
        if (probed.sharesProcessors()) {
            // A rank that spins keeps the one that it waits for off the processor, for milliseconds a message.
            settings.putAll(Map.of("I_MPI_THREAD_YIELD", "2", "I_MPI_SPIN_COUNT", "1"));
        }
        if (gpuMemory) {
            settings.put("I_MPI_OFFLOAD", "1");
        }
        if (!isTcp() && firstPort().mellanox()) {
            // Intel's own provider for these adapters runs on UCX.
            settings.put("FI_PROVIDER", "mlx");
            settings.putAll(ucx(gpuMemory));
        } else {
            settings.putAll(libfabric());
        }
        return settings;
    }

    public Map<String, String> libfabric() {
        if (isTcp()) {
            return Map.of(
                    "FI_PROVIDER",
                    "tcp",
                    "FI_TCP_IFACE",
                    path.devices(probed.name()).get(0).name());
        }
        return isEfa()
                ? Map.of("FI_PROVIDER", "efa", "FI_EFA_IFACE", names())
                : Map.of(
                        "FI_PROVIDER",
                        "verbs",
                        "FI_VERBS_DEVICE_NAME",
                        firstPort().name());
    }

    public Map<String, String> nccl() {
        // A leading "=" makes NCCL match whole names, not prefixes.
        Map<String, String> settings = new TreeMap<>(Map.of("NCCL_DEBUG", "INFO"));
        settings.put(
                "NCCL_SOCKET_IFNAME",
                "=" + (isTcp() ? names() : probed.control().name()));
        if (isTcp()) {
            settings.putAll(Map.of("NCCL_NET", "Socket", "NCCL_IB_DISABLE", "1"));
        } else if (isEfa()) {
            settings.putAll(libfabric());
        } else {
            settings.put("NCCL_IB_HCA", "=" + numberedPorts());
        }
        return settings;
    }

    private boolean isTcp() {
        return path.transport() == Transport.Kind.TCP;
    }

    private boolean isTuned() {
        return path.definition().base() == PathDefinition.Base.TCP_TUNED;
    }

    private boolean isEfa() {
        return firstPort().kind() == RdmaPort.Kind.EFA;
    }

    private RdmaPort firstPort() {
        return path.ports(probed.name()).get(0);
    }

    private String names() {
        return String.join(",", path.deviceNames(List.of(probed.name())));
    }

    private String numberedPorts() {
        return path.ports(probed.name()).stream().map(RdmaPort::withNumber).collect(joining(","));
    }
}
