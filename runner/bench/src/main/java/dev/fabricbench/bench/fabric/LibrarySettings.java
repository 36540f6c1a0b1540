package dev.fabricbench.bench.fabric;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.settings.FabricSettings;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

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
        int perGpu =
                path.ports(probed.name()).size() / Math.max(1, probed.hardware().gpus());
        if (gpuMemory && perGpu > 2 && isEfa()) {
            // Left alone, UCX spreads a message over two adapters, and p5 has four for each GPU.
            settings.put("UCX_MAX_RNDV_RAILS", Integer.toString(perGpu));
        }
        settings.putAll(roce("UCX_IB_GID_INDEX", "UCX_IB_TRAFFIC_CLASS"));
        if (gpuMemory || probed.hardware().gpus() > 0) {
            // Within a rack of GB200, NVLink would carry the data whatever the path.
            settings.put("UCX_CUDA_IPC_ENABLE_MNNVL", "n");
        }
        if (isTuned()) {
            settings.putAll(Map.of(
                    "UCX_TCP_TX_SEG_SIZE",
                    "256K",
                    "UCX_TCP_RX_SEG_SIZE",
                    "256K",
                    "UCX_TCP_MAX_BW",
                    "auto",
                    "UCX_TCP_SNDBUF",
                    "4M",
                    "UCX_TCP_RCVBUF",
                    "4M"));
        }
        if (gpuMemory) {
            settings.put("UCX_PROTO_INFO", "y");
        }
        return settings;
    }

    /** Where the site lists interfaces to exclude, Open MPI refuses a list to include, so the site's is replaced. */
    public Map<String, String> openMpi(boolean gpuMemory, boolean siteExcludes) {
        Map<String, String> parameters = new TreeMap<>();
        Map<String, String> settings = new TreeMap<>();
        if (isTcp()) {
            // The offloaded collectives would use RDMA whatever carries the messages.
            parameters.putAll(Map.of(
                    "pml", "ob1",
                    "btl", "tcp,vader,self",
                    "coll_hcoll_enable", "0",
                    "coll_ucc_enable", "0"));
            parameters.put(
                    siteExcludes ? "btl_tcp_if_exclude" : "btl_tcp_if_include",
                    siteExcludes ? otherInterfaces() : names());
        } else if (isEfa() || isOmniPath()) {
            Map<String, String> libfabric = libfabric();
            parameters.putAll(Map.of(
                    "pml",
                    "cm",
                    "mtl",
                    "ofi",
                    "mtl_ofi_provider_include",
                    requireNonNull(libfabric.get("FI_PROVIDER")),
                    "mtl_ofi_verbose",
                    "1"));
            settings.putAll(libfabric);
        } else {
            // Open MPI refuses UCX on all but Mellanox devices unless it is told "any".
            parameters.putAll(
                    Map.of("pml", "ucx", "pml_ucx_tls", "any", "pml_ucx_devices", "any", "btl", "vader,self"));
            settings.putAll(ucx(gpuMemory));
        }
        // One-sided calls choose their own component, and prefer UCX on any device whatever the pml is.
        parameters.put("osc", isTcp() || isEfa() || isOmniPath() ? "^ucx" : "ucx,sm");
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
        if (!isTcp() && isOmniPath()) {
            // Intel MPI takes a single provider, and brings this one with it.
            settings.put("FI_PROVIDER", "psm2");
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
        RdmaPort port = firstPort();
        Map<String, String> settings = new TreeMap<>();
        if (isEfa()) {
            refuseEfaThatCannotBePinned();
            settings.putAll(Map.of("FI_PROVIDER", "efa", "FI_EFA_IFACE", names()));
        } else if (isOmniPath()) {
            settings.put("FI_PROVIDER", "psm2,opx");
            String unit = port.adapter().name().replaceFirst("^hfi1_", "");
            if (path.ports(probed.name()).size() == 1 && unit.matches("\\d+")) {
                settings.putAll(Map.of(
                        "HFI_UNIT", unit, "FI_OPX_HFI_SELECT", unit, "FI_OPX_PORT", Integer.toString(port.number())));
            }
        } else {
            settings.putAll(Map.of(
                    "FI_PROVIDER",
                    "verbs",
                    "FI_VERBS_DEVICE_NAME",
                    port.adapter().name()));
            if (port.adapter().portCount() > 1 && !port.interfaces().isEmpty()) {
                // The provider has no setting for a port's number.
                settings.put("FI_VERBS_IFACE", String.join(",", port.interfaces()));
            }
            fabric().roceGidIndex()
                    .filter(any -> port.kind().onEthernet())
                    .ifPresent(index -> settings.put("FI_VERBS_GID_IDX", index.toString()));
        }
        return settings;
    }

    public Map<String, String> nccl() {
        // A leading "=" makes NCCL match whole names, not prefixes.
        Map<String, String> settings = new TreeMap<>(Map.of("NCCL_DEBUG", "INFO"));
        // NVLink between nodes would be preferred to every network, whatever NCCL_NET says.
        settings.put("NCCL_MNNVL_ENABLE", "0");
        settings.put(
                "NCCL_SOCKET_IFNAME",
                "=" + (isTcp() ? names() : probed.control().name()));
        if (isTcp()) {
            settings.putAll(Map.of("NCCL_NET", "Socket", "NCCL_IB_DISABLE", "1"));
        } else if (isEfa()) {
            settings.putAll(libfabric());
        } else {
            settings.put("NCCL_IB_HCA", "=" + numberedPorts());
            settings.putAll(roce("NCCL_IB_GID_INDEX", "NCCL_IB_TC"));
        }
        return settings;
    }

    /** The user's choices for RoCE, under a library's names for them. */
    private Map<String, String> roce(String gidIndex, String trafficClass) {
        Map<String, String> settings = new TreeMap<>();
        if (!isTcp() && firstPort().kind().onEthernet()) {
            fabric().roceGidIndex().ifPresent(index -> settings.put(gidIndex, index.toString()));
            fabric().roceTrafficClass().ifPresent(value -> settings.put(trafficClass, value.toString()));
        }
        return settings;
    }

    /** FI_EFA_IFACE came with libfabric 2.0, and with Amazon's builds of 1.22. Older ones use any adapter. */
    private void refuseEfaThatCannotBePinned() {
        String version = probed.hardware().versions().getOrDefault("libfabric", "");
        long adapters = probed.hardware().ports().stream()
                .filter(port -> port.kind() == RdmaPort.Kind.EFA && port.active())
                .count();
        if (version.startsWith("1.")
                && !version.matches("1\\.22\\..*amzn.*")
                && path.ports(probed.name()).size() < adapters) {
            throw ProblemException.failed(
                    probed.name() + ": libfabric " + version + " cannot be kept to " + names() + " among " + adapters
                            + " EFA adapters. Run a newer EFA installer, or sweep with ucx_perftest or perftest.");
        }
    }

    private FabricSettings fabric() {
        return probed.remote().settings().fabric();
    }

    private boolean isOmniPath() {
        return firstPort().kind() == RdmaPort.Kind.OMNI_PATH;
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

    /** Open MPI excludes every interface whose name begins with one of these. */
    private String otherInterfaces() {
        List<String> own = path.deviceNames(List.of(probed.name()));
        return Stream.concat(
                        Stream.of("lo"), probed.hardware().interfaces().stream().map(NetworkInterface::name))
                .filter(other -> own.stream().noneMatch(name -> name.startsWith(other)))
                .collect(joining(","));
    }

    private String numberedPorts() {
        return path.ports(probed.name()).stream().map(RdmaPort::withNumber).collect(joining(","));
    }
}
