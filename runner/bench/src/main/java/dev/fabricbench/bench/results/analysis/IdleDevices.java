package dev.fabricbench.bench.results.analysis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Transport;
import java.util.List;
import java.util.Map;

/** Finds the adapters of a path that a launch left unused. Its proof does not mind which of them carried the payload. */
final class IdleDevices {
    /** Of the busiest device's bytes; setting up connections moves a little on all. */
    private static final double IDLE_SHARE = 0.01;

    private IdleDevices() {}

    static List<String> in(Launch launch) {
        if (launch.evidence().proof() != Proof.PROVEN) {
            return List.of();
        }
        List<String> devices = launch.slot().devices();
        Map<String, Long> moved = launch.evidence().traffic().stream()
                .filter(traffic -> traffic.kind() == Transport.Kind.RDMA && devices.contains(traffic.device()))
                .collect(groupingBy(
                        Evidence.Traffic::device, summingLong(traffic -> traffic.sent() + traffic.received())));
        long busiest = moved.values().stream().mapToLong(Long::longValue).max().orElse(0);
        return devices.stream()
                .filter(device -> moved.getOrDefault(device, 0L) < IDLE_SHARE * busiest)
                .toList();
    }
}
