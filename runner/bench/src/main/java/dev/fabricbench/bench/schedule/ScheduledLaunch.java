package dev.fabricbench.bench.schedule;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.matrix.Combination;
import dev.fabricbench.bench.results.Launch;
import java.util.List;
import java.util.Map;

/**
 * A launch that is still to be made.
 *
 * @param block from 1
 * @param hosts for a one-way tool, the sender first
 * @param retest whether a sweep measures a suspect again
 * @param bindings by host, the words that start the program near the path's device
 * @param combination the values of the step's matrix
 */
public record ScheduledLaunch(
        NetworkPath path,
        int block,
        List<String> hosts,
        boolean retest,
        Map<String, List<String>> bindings,
        Combination combination) {
    /** Marks the retest that a sweep of GPU memory makes from host memory. */
    public static final Combination HOST_MEMORY = new Combination(Map.of("memory", "host"));

    public ScheduledLaunch {
        hosts = List.copyOf(hosts);
    }

    public ScheduledLaunch(NetworkPath path, int block, List<String> hosts, boolean retest) {
        this(path, block, hosts, retest, Map.of());
    }

    public ScheduledLaunch(
            NetworkPath path, int block, List<String> hosts, boolean retest, Map<String, List<String>> bindings) {
        this(path, block, hosts, retest, bindings, Combination.NONE);
    }

    public ScheduledLaunch fromHostMemory() {
        return new ScheduledLaunch(path, block, hosts, retest, bindings, HOST_MEMORY);
    }

    public List<String> binding(String host) {
        return bindings.getOrDefault(host, List.of());
    }

    /** Whether it is the launch that a recorded slot stands for. */
    public boolean fills(Launch.Slot slot) {
        return slot.block() == block
                && slot.retest() == retest
                && slot.path().equals(path.name())
                && slot.hosts().equals(hosts)
                && slot.devices().equals(devices());
    }

    public List<String> devices() {
        return path.deviceNames(hosts);
    }
}
