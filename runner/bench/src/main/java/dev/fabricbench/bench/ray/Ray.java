package dev.fabricbench.bench.ray;

import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.bench.launcher.LaunchPlan;
import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.ServerCommand;
import dev.fabricbench.bench.launcher.Workload;
import java.util.List;

/** Runs a Python driver on Ray: on one that is started for the launch and stopped after it, or on one that is kept. */
public record Ray(RayNode.Life life) implements Launcher {
    private static final ServerCommand.Readiness STARTED = new ServerCommand.Prints("Ray runtime started");

    @Override
    public LaunchPlan plan(Workload workload, Placement placement) {
        RayCluster ray = new RayCluster(workload, placement);
        if (life == RayNode.Life.KEPT) {
            return new LaunchPlan(placement.hosts(), ray.keptChecks(), List.of(), ray.driver(), List.of());
        }
        List<ServerCommand> nodes = ray.starts(life).stream()
                .map(job -> new ServerCommand(job, STARTED))
                .toList();
        List<List<HostCommand>> stops = RayNode.stops(
                placement.benchmarkHosts().stream().map(BenchmarkHost::remote).toList(), life);
        return new LaunchPlan(placement.hosts(), ray.preparations(), nodes, ray.driver(), stops);
    }
}
