package dev.fabricbench.bench.watch;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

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
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** What the counters say of single rails. */
final class RailFindings {
    private static final Set<String> LINK_DOWN = Set.of("link_downed", "carrier_down_count");
    private static final double LEAST_SHARE = 0.25;
    private static final int FEWEST_PEERS = 3;

    private RailFindings() {}

    /** Nodes with the same finding share one. */
    static List<Finding> among(List<NodeActivity> nodes) {
        Map<Finding, List<String>> hosts = new LinkedHashMap<>();
        Map<String, Long> usual = usualRates(nodes);
        for (NodeActivity node : nodes) {
            Finding behind = behindPeers(node, usual);
            Stream.of(flaps(node), errors(node), down(node), uncounted(node), behind, underused(node, behind.devices()))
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

    private static Finding underused(NodeActivity node, List<String> reported) {
        Map<String, Long> rates = node.railRates();
        long busiest = rates.values().stream().max(Long::compare).orElse(0L);
        return Finding.warning(
                        "rail-underused",
                        "These rails carry less than a quarter of what the node's busiest rail does.",
                        "If the job should use them all, check which devices its library was given, and that it has a"
                                + " rank near each.")
                .onDevices(farBelow(rates, rail -> reported.contains(rail) ? 0 : busiest));
    }

    private static Finding behindPeers(NodeActivity node, Map<String, Long> usual) {
        return Finding.warning(
                        "rail-underused",
                        "These rails carry less than a quarter of what the same rails do on most of the other nodes.",
                        "If all nodes do the same work, check the link with doctor, and the devices that the node's ranks"
                                + " were given. A slow link also holds back the nodes that it talks to.")
                .onDevices(farBelow(node.railRates(), rail -> takesPart(node) ? usual.getOrDefault(rail, 0L) : 0));
    }

    /** By rail, the median of the nodes that take part. */
    private static Map<String, Long> usualRates(List<NodeActivity> nodes) {
        return nodes.stream()
                .filter(RailFindings::takesPart)
                .flatMap(node -> node.railRates().entrySet().stream())
                .sorted(Map.Entry.comparingByValue())
                .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toList())))
                .entrySet()
                .stream()
                .filter(rail -> rail.getValue().size() >= FEWEST_PEERS)
                .collect(toMap(
                        Map.Entry::getKey,
                        rail -> rail.getValue().get(rail.getValue().size() / 2)));
    }

    /** A node whose rails are all still may belong to no job. */
    private static boolean takesPart(NodeActivity node) {
        return node.onRails() >= FallBack.BUSY / 10;
    }

    private static List<String> farBelow(Map<String, Long> rates, ToLongFunction<String> yardstick) {
        return rates.entrySet().stream()
                .filter(rail -> yardstick.applyAsLong(rail.getKey()) >= FallBack.BUSY
                        && rail.getValue() < LEAST_SHARE * yardstick.applyAsLong(rail.getKey()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static List<String> names(Stream<Device> devices) {
        return devices.map(Device::name).toList();
    }
}
