package dev.fabricbench.bench.gpu;

import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.launcher.Helper;
import dev.fabricbench.bench.launcher.Job;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Site;
import dev.fabricbench.bench.launcher.Workload;
import java.util.List;
import java.util.Map;

/** Without efa_nv_peermem, UCX copies GPU data through the host and does not say so. It looks once, as it starts. */
public final class PeerMemory {
    private static final Helper CHECK = Helper.of(PeerMemory.class, "efa-peermem.sh");

    private PeerMemory() {}

    /** The jobs that must pass before a launch. They run on every path, so that all paths find the nodes alike. */
    public static List<Job> checks(Workload workload, Placement placement) {
        return placement.sites().stream()
                .filter(site -> workload.gpuMemory() && hasEfa(site))
                .map(site -> new Job(
                        site.name(),
                        Map.of(),
                        CHECK.words(
                                site.machine().mayReconfigure() ? "load" : "check",
                                site.machine().sysfs())))
                .toList();
    }

    private static boolean hasEfa(Site site) {
        return site.member().hardware().ports().stream().anyMatch(port -> port.kind() == RdmaPort.Kind.EFA);
    }
}
