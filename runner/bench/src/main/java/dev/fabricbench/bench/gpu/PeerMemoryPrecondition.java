package dev.fabricbench.bench.gpu;

import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.HelperScript;
import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import java.util.List;
import java.util.Map;

/**
 * Without efa_nv_peermem, UCX copies GPU data through the host and does not say so. It looks once, as it starts.
 * libfabric, and so MPI and NCCL, can do without it.
 */
public final class PeerMemoryPrecondition {
    private static final HelperScript CHECK = HelperScript.of(PeerMemoryPrecondition.class, "efa-peermem.sh");

    private PeerMemoryPrecondition() {}

    /** The jobs that must pass before a launch. They run on every path, so that all paths find the nodes alike. */
    public static List<HostCommand> checks(Workload workload, Placement placement) {
        return placement.benchmarkHosts().stream()
                .filter(host -> workload.gpuMemory() && workload.library() == Workload.Library.UCX && hasEfa(host))
                .map(host -> new HostCommand(
                        host.name(),
                        Map.of(),
                        CHECK.words(
                                host.remote().settings().mayReconfigure() ? "load" : "check",
                                host.remote().sysfs())))
                .toList();
    }

    private static boolean hasEfa(BenchmarkHost host) {
        return host.probed().hardware().ports().stream().anyMatch(port -> port.kind() == RdmaPort.Kind.EFA);
    }
}
