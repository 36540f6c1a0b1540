package dev.fabricbench.bench.proof;

import dev.fabricbench.bench.fabric.Counters;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.TrafficMeter;
import dev.fabricbench.bench.results.Evidence;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the counters of a launch's hosts showed.
 *
 * @param traffic from before the launch to after it
 * @param background what other traffic would have added in that time, at the rate seen just before or after
 * @param peerMemory whether all hosts let RDMA adapters reach GPU memory
 */
public record ObservedTraffic(List<Evidence.Traffic> traffic, List<Evidence.Traffic> background, boolean peerMemory) {
    /** What SSH sessions and closing sockets move on an idle node during the pause between two readings. */
    private static final long IDLE_CHATTER = 20_000;

    /** The readings are in the order of the hosts. */
    public static ObservedTraffic of(
            List<ProbedHost> hosts, List<Counters> before, List<Counters> after, Duration between) {
        double pauses = (double) between.toNanos() / Counters.PAUSE.toNanos();
        List<Evidence.Traffic> traffic = new ArrayList<>();
        Map<List<String>, Evidence.Traffic> background = new LinkedHashMap<>();
        for (int place = 0; place < hosts.size(); place++) {
            ProbedHost host = hosts.get(place);
            traffic.addAll(new TrafficMeter(
                            host, before.get(place).second(), after.get(place).first())
                    .traffic());
            Stream.of(before.get(place), after.get(place))
                    .flatMap(idle -> new TrafficMeter(host, idle.first(), idle.second()).traffic().stream())
                    .map(idle -> with(idle, extrapolate(idle.sent(), pauses), extrapolate(idle.received(), pauses)))
                    .forEach(idle ->
                            background.merge(List.of(idle.host(), idle.device()), idle, ObservedTraffic::busier));
        }
        return new ObservedTraffic(
                List.copyOf(traffic),
                List.copyOf(background.values()),
                before.stream().allMatch(Counters::peerMemory));
    }

    private static long extrapolate(long bytes, double pauses) {
        return bytes < IDLE_CHATTER ? 0 : Math.round(bytes * pauses);
    }

    private static Evidence.Traffic busier(Evidence.Traffic one, Evidence.Traffic other) {
        return with(one, Math.max(one.sent(), other.sent()), Math.max(one.received(), other.received()));
    }

    private static Evidence.Traffic with(Evidence.Traffic device, long sent, long received) {
        return new Evidence.Traffic(device.host(), device.device(), device.kind(), sent, received);
    }
}
