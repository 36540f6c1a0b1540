package dev.fabricbench.bench.proof;

import dev.fabricbench.bench.results.Evidence;
import java.util.List;

/**
 * What the counters of a launch's hosts showed, without the traffic of the launches beside it.
 *
 * @param traffic from before the launch to after it, on all devices but those that only other launches used
 * @param background what other traffic would have added in that time
 * @param surplus on the devices of other launches, what those cannot have moved
 * @param neighbours how many other launches ran on its hosts
 * @param peerMemory whether all hosts let RDMA adapters reach GPU memory
 */
public record ObservedTraffic(
        List<Evidence.Traffic> traffic,
        List<Evidence.Traffic> background,
        List<Evidence.Traffic> surplus,
        int neighbours,
        boolean peerMemory) {}
