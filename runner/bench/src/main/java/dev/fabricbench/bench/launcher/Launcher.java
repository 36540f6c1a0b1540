package dev.fabricbench.bench.launcher;

/** A way to start a program on several nodes. It decides, and leaves the doing to the executor. */
public interface Launcher {
    LaunchPlan plan(Workload workload, Placement placement);

    /** Whether it logs in from the first host to the others. */
    default boolean needsSshBetweenNodes() {
        return false;
    }
}
