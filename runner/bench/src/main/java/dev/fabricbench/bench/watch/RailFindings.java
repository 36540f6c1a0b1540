package dev.fabricbench.bench.watch;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the counters say of single rails. */
final class RailFindings {
    private static final Set<String> LINK_DOWN = Set.of("link_downed", "carrier_down_count");
    private static final double LEAST_SHARE = 0.25;

    private RailFindings() {}

    /** Nodes with the same finding share one. */
    static List<Finding> among(List<NodeActivity> nodes) {
        Map<Finding, List<String>> hosts = new LinkedHashMap<>();
        for (NodeActivity node : nodes) {
            Stream.of(flaps(node), errors(node), down(node), uncounted(node), underused(node))
                    .filter(finding -> !finding.devices().isEmpty())
                    .forEach(finding -> hosts.computeIfAbsent(finding, first -> new ArrayList<>())
                            .add(node.host()));
        }
        return hosts.entrySet().stream()
                .map(finding -> finding.getKey().onHosts(finding.getValue()))
                .toList();
    }

    private static Finding flaps(NodeActivity node) {
        return grown(
                node,
                LINK_DOWN::contains,
                counts -> Finding.error(
                        "link-flap",
                        "The link went down while it was watched: " + counts + ".",
                        "Reseat or replace the cable and its transceivers, or on a cloud the node."));
    }

    private static Finding errors(NodeActivity node) {
        return grown(
                node,
                counter -> !LINK_DOWN.contains(counter),
                counts -> Finding.warning(
                        "port-errors",
                        "The port counted errors while it was watched: " + counts + ".",
                        "Watch for longer. If they go on, clean or replace the cable, or on a cloud the node."));
    }

    private static Finding grown(NodeActivity node, Predicate<String> counters, Function<String, Finding> finding) {
        List<Evidence.PortEvent> events = node.events().stream()
                .filter(event -> counters.test(event.counter()))
                .toList();
        return finding.apply(events.stream()
                        .map(event -> event.counter() + " of " + event.device() + " grew by " + event.grown())
                        .collect(joining(", ")))
                .onDevices(events.stream()
                        .map(Evidence.PortEvent::device)
                        .distinct()
                        .toList());
    }

    private static Finding down(NodeActivity node) {
        return Finding.warning(
                        "rdma-port-down", "The port is not active, so no job can use it.", "Examine it with doctor.")
                .onDevices(names(node.rails().stream().filter(rail -> !NodeActivity.isUp(rail))));
    }

    private static Finding uncounted(NodeActivity node) {
        return Finding.warning(
                        "counters-missing",
                        "The device has no traffic counters, or they were reset, so nothing is known of its use.",
                        "Watch again. If they are still missing, examine the node with doctor.")
                .onDevices(names(node.uncounted().stream()));
    }

    private static Finding underused(NodeActivity node) {
        Map<Device, Long> rates = new LinkedHashMap<>();
        node.rails().stream()
                .filter(NodeActivity::isUp)
                .forEach(rail -> node.rate(rail).ifPresent(rate -> rates.put(rail, NodeActivity.bothWays(rate))));
        long busiest = rates.values().stream().max(Long::compare).orElse(0L);
        return Finding.warning(
                        "rail-underused",
                        "These rails carry less than a quarter of what the node's busiest rail does.",
                        "If the job should use them all, check which devices its library was given, and that it has a"
                                + " rank near each.")
                .onDevices(names(rates.entrySet().stream()
                        .filter(rail -> busiest >= FallBack.BUSY && rail.getValue() < LEAST_SHARE * busiest)
                        .map(Map.Entry::getKey)));
    }

    private static List<String> names(Stream<Device> devices) {
        return devices.map(Device::name).toList();
    }
}
