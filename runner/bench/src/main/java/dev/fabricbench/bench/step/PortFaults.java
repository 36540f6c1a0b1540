package dev.fabricbench.bench.step;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Judges how the link and error counters of the fabric's ports grew during a step. The limits are those at which
 * NVIDIA's NVSentinel takes a node out of service.
 */
final class PortFaults {
    private static final Set<String> LINK_DOWN = Set.of("link_downed", "carrier_down_count");
    private static final Set<String> NEVER_IN_A_SOUND_LINK =
            Set.of("local_link_integrity_errors", "excessive_buffer_overrun_errors");

    /** A bit error rate of 10^-12, which is the most that InfiniBand's specification allows. */
    private static final double SYMBOL_ERRORS_AN_HOUR = 120;

    /** These count the same damaged bits one layer up, so the same limit holds. */
    private static final Set<String> BIT_ERRORS = Set.of("symbol_error", "port_rcv_errors", "rx_crc_errors");

    /** In a short step, a few errors would pass any hourly rate by chance. */
    private static final int FEWEST_FOR_A_RATE = 10;

    private final Map<Port, Map<String, Long>> growth = new LinkedHashMap<>();
    private final Map<Port, String> logs = new HashMap<>();
    private final Set<Evidence.PortEvent> ofRound = new HashSet<>();
    private int round;
    private @Nullable Instant first;
    private Instant last = Instant.EPOCH;

    private record Port(String host, String device) {}

    /** Takes a step's launches in order. Those of one round may each carry the same event. */
    void enter(Launch launch) {
        if (launch.slot().round() != round) {
            round = launch.slot().round();
            ofRound.clear();
        }
        first = requireNonNullElse(first, launch.ending().started());
        last = launch.ending().started().plusMillis(Math.round(launch.ending().seconds() * 1e3));
        for (Evidence.PortEvent event : launch.evidence().portEvents()) {
            if (ofRound.add(event)) {
                Port port = new Port(event.host(), event.device());
                growth.computeIfAbsent(port, none -> new TreeMap<>()).merge(event.counter(), event.grown(), Long::sum);
                logs.putIfAbsent(port, launch.raw());
            }
        }
    }

    /** For each host, one finding on its flaps and one on its errors. */
    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        growth.keySet().stream()
                .collect(groupingBy(Port::host, LinkedHashMap::new, toList()))
                .values()
                .forEach(ports -> {
                    about(
                                    ports,
                                    (counter, grown) -> LINK_DOWN.contains(counter),
                                    counts -> Finding.error(
                                            "link-flap",
                                            "Its link went down during the run: " + counts + ".",
                                            "Reseat or replace the cable and its transceivers, or on a cloud the node."))
                            .ifPresent(findings::add);
                    about(
                                    ports,
                                    this::isPastLimit,
                                    counts -> Finding.error(
                                            "port-errors",
                                            "The port counted more errors than a sound link does: " + counts + ".",
                                            "Clean or replace the cable and its transceivers, or on a cloud the node."))
                            .or(() -> about(
                                    ports,
                                    (counter, grown) -> !LINK_DOWN.contains(counter),
                                    counts -> Finding.warning(
                                            "port-errors",
                                            "The port counted some errors during the run: " + counts + ".",
                                            "To see whether they go on, run the playbook burn-in.")))
                            .ifPresent(findings::add);
                });
        return findings;
    }

    private boolean isPastLimit(String counter, long grown) {
        return NEVER_IN_A_SOUND_LINK.contains(counter)
                || (BIT_ERRORS.contains(counter)
                        && grown >= FEWEST_FOR_A_RATE
                        && grown > SYMBOL_ERRORS_AN_HOUR * elapsed().toMillis() / 3.6e6);
    }

    private Optional<Finding> about(
            List<Port> ports, BiPredicate<String, Long> wanted, Function<String, Finding> finding) {
        Map<Port, String> counts = new LinkedHashMap<>();
        for (Port port : ports) {
            requireNonNull(growth.get(port)).forEach((counter, grown) -> {
                if (wanted.test(counter, grown)) {
                    counts.merge(
                            port,
                            counter + " of " + port.device() + " grew by " + grown,
                            (one, two) -> one + ", " + two);
                }
            });
        }
        return counts.keySet().stream()
                .findFirst()
                .map(port -> finding.apply(String.join(", ", counts.values()) + " in " + Words.roughly(elapsed()))
                        .onHosts(List.of(port.host()))
                        .onDevices(counts.keySet().stream().map(Port::device).toList())
                        .inLog(requireNonNull(logs.get(port))));
    }

    private Duration elapsed() {
        return Duration.between(requireNonNullElse(first, last), last);
    }
}
