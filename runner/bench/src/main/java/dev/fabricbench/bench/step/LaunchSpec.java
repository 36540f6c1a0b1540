package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.gpu.GpuMemoryLeaks;
import dev.fabricbench.bench.gpu.PeerMemoryPrecondition;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.LaunchPlan;
import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.tool.Tool;
import java.util.List;

/** A launch worked out in full: what runs, where, and by which commands. */
public record LaunchSpec(Tool tool, Workload workload, Placement placement, Launcher launcher) {
    LaunchPlan plan() {
        return launcher.plan(workload, placement).precededBy(PeerMemoryPrecondition.checks(workload, placement));
    }

    /** Only launches from GPU memory cause them, or suffer from them. */
    GpuMemoryLeaks leaks() {
        return new GpuMemoryLeaks(
                workload.gpuMemory()
                        ? placement.benchmarkHosts().stream()
                                .map(BenchmarkHost::remote)
                                .toList()
                        : List.of());
    }

    List<ProbedHost> probedHosts() {
        return placement.benchmarkHosts().stream().map(BenchmarkHost::probed).toList();
    }
}
