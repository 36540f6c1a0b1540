package dev.fabricbench.bench.fabric;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.Script;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * A node's traffic counters, read twice a moment apart, so that traffic which is not ours shows.
 *
 * @param second also has the counters of link failures, errors and retransmissions
 * @param peerMemory whether a module is loaded that lets RDMA adapters reach GPU memory
 */
public record Counters(CounterSnapshot first, CounterSnapshot second, boolean peerMemory) {
    public static final Duration PAUSE = Duration.ofMillis(100);

    private static final Script READ =
            Script.resource(Counters.class, "counters.sh").selfContained();
    private static final int MOST_DIGITS = 18;

    public static Counters read(RemoteHost host, Cancellation cancellation) {
        return parse(list(host, cancellation));
    }

    /** The counters as {@code KEY=VALUE} lines. */
    public static String list(RemoteHost host, Cancellation cancellation) {
        Command read =
                READ.call(host.sysfs(), host.settings().fabric().procfs(), Double.toString(PAUSE.toMillis() / 1e3));
        return host.ask("read the traffic counters", read, cancellation);
    }

    /** Leaves out what sysfs writes where it has no number, such as {@code N/A (no PMA)}. */
    public static Counters parse(String listing) {
        Map<String, Long> first = new HashMap<>();
        Map<String, Long> second = new HashMap<>();
        listing.lines().forEach(line -> {
            int equals = line.lastIndexOf('=');
            String number = line.substring(equals + 1).strip();
            if (equals > line.indexOf('/') && number.length() <= MOST_DIGITS && StringUtils.isNumeric(number)) {
                (line.startsWith("first/") ? first : second)
                        .put(line.substring(line.indexOf('/') + 1, equals), Long.valueOf(number));
            }
        });
        Duration now = Duration.ofNanos(System.nanoTime());
        return new Counters(
                snapshot(first, now.minus(PAUSE)), snapshot(second, now), listing.contains("\npeer_memory="));
    }

    /** The active fabric ports whose traffic cannot be counted, so that no launch over them can be proven. */
    public List<RdmaPort> uncounted(Hardware hardware) {
        TrafficMeter meter = new TrafficMeter(hardware, second, second);
        return hardware.fabricPorts().stream()
                .filter(port -> port.active() && meter.traffic("", port).isEmpty())
                .toList();
    }

    private static CounterSnapshot snapshot(Map<String, Long> values, Duration byOurClock) {
        Long centiseconds = values.get("centiseconds");
        return new CounterSnapshot(
                centiseconds == null ? byOurClock : Duration.ofMillis(10 * centiseconds),
                Collections.unmodifiableMap(values));
    }
}
