package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.ProbedHost;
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

    /** Only launches from GPU memory leak it, or suffer from leaks. */
    List<String> gpuHosts() {
        return workload.gpuMemory() ? placement.hosts() : List.of();
    }

    /** Where the server of a pair runs. */
    String serverHost() {
        return placement
                .benchmarkHosts()
                .get(placement.benchmarkHosts().size() - 1)
                .name();
    }

    /** With its server on the port that many above the usual one. */
    LaunchSpec onPort(int offset) {
        return new LaunchSpec(
                tool,
                workload,
                new Placement(placement.path(), placement.benchmarkHosts(), placement.ranksPerNode(), offset),
                launcher);
    }

    List<ProbedHost> probedHosts() {
        return placement.benchmarkHosts().stream().map(BenchmarkHost::probed).toList();
    }
}
