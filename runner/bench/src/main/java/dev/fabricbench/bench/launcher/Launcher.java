package dev.fabricbench.bench.launcher;

import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.List;

/** A way to start a program on several nodes. It decides, and leaves the doing to the executor. */
public interface Launcher {
    LaunchPlan plan(Workload workload, Placement placement);

    /** Does what must be done once before launches like this one can start on any of these hosts. */
    default void prepare(Placement placement, List<ProbedHost> hosts, Cancellation cancellation) {}
}
