package dev.fabricbench.bench.ray;

import dev.fabricbench.bench.launcher.Job;
import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Plan;
import dev.fabricbench.bench.launcher.Server;
import dev.fabricbench.bench.launcher.Site;
import dev.fabricbench.bench.launcher.Workload;
import java.util.List;

/** Runs a Python driver on Ray: on one that is started for the launch and stopped after it, or on one that is kept. */
public record Ray(RayNode.Life life) implements Launcher {
    private static final Server.Readiness STARTED = new Server.Prints("Ray runtime started");

    @Override
    public Plan plan(Workload workload, Placement placement) {
        RayCluster ray = new RayCluster(workload, placement);
        if (life == RayNode.Life.KEPT) {
            return new Plan(placement.hosts(), ray.keptChecks(), List.of(), ray.driver(), List.of());
        }
        List<Server> nodes =
                ray.starts(life).stream().map(job -> new Server(job, STARTED)).toList();
        List<List<Job>> stops =
                RayNode.stops(placement.sites().stream().map(Site::machine).toList(), life);
        return new Plan(placement.hosts(), ray.preparations(), nodes, ray.driver(), stops);
    }
}
