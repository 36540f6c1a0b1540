package dev.fabricbench.bench.proof;

import dev.fabricbench.bench.fabric.Counters;
import dev.fabricbench.bench.fabric.PortHealth;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.TrafficMeter;
import dev.fabricbench.bench.results.Evidence;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What one host's counters showed over a round.
 *
 * @param window from the reading before the round to the one after it
 * @param background what other traffic would have added in that time, at the rate seen just before or after
 */
public record HostTraffic(
        List<Evidence.Traffic> traffic,
        List<Evidence.Traffic> background,
        Duration window,
        long tcpSegmentsSentAgain,
        boolean rdmaSentAgain,
        boolean peerMemory) {
    /** What SSH sessions and closing sockets move on an idle node during the pause between two readings. */
    private static final long IDLE_CHATTER = 20_000;

    public static HostTraffic between(ProbedHost host, Counters before, Counters after) {
        Duration window = after.first().time().minus(before.second().time());
        Map<String, Evidence.Traffic> background = new LinkedHashMap<>();
        for (Counters reading : List.of(before, after)) {
            double pauses =
                    Math.max(0, window.toNanos()) / (double) pause(reading).toNanos();
            inPause(host, reading)
                    .forEach(idle -> background.merge(
                            idle.device(),
                            with(idle, extrapolate(idle.sent(), pauses), extrapolate(idle.received(), pauses)),
                            HostTraffic::busier));
        }
        PortHealth health = new PortHealth(before.second(), after.second());
        return new HostTraffic(
                new TrafficMeter(host.hardware(), before.second(), after.first()).traffic(host.name()),
                List.copyOf(background.values()),
                window,
                health.tcpSegmentsSentAgain(),
                health.rdmaSentAgain(),
                before.peerMemory());
    }

    /** The devices that were not idle in the pause of a reading. */
    public static List<Evidence.Traffic> inPause(ProbedHost host, Counters reading) {
        return new TrafficMeter(host.hardware(), reading.first(), reading.second())
                .traffic(host.name()).stream()
                        .filter(idle -> Math.max(idle.sent(), idle.received()) >= IDLE_CHATTER)
                        .toList();
    }

    static Evidence.Traffic with(Evidence.Traffic device, long sent, long received) {
        return new Evidence.Traffic(
                device.host(), device.device(), device.kind(), Math.max(0, sent), Math.max(0, received));
    }

    static Evidence.Traffic busier(Evidence.Traffic one, Evidence.Traffic other) {
        return with(one, Math.max(one.sent(), other.sent()), Math.max(one.received(), other.received()));
    }

    /** A busy node sleeps longer than it was asked to. */
    private static Duration pause(Counters reading) {
        return Collections.max(List.of(
                Counters.PAUSE, reading.second().time().minus(reading.first().time())));
    }

    private static long extrapolate(long bytes, double pauses) {
        return bytes < IDLE_CHATTER ? 0 : Math.round(bytes * pauses);
    }
}
