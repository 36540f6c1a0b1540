package dev.fabricbench.bench.doctor.check;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.InstanceSize;
import dev.fabricbench.bench.fabric.LeftOutPort;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A link that has lost lanes or speed stays up, and slows every collective that crosses it. */
final class LinkRate implements Check {
    private static final String MESSAGE = "The link is slower than it should be.";

    @Override
    public String subject() {
        return "link rate";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        Map<List<Object>, Long> fastest = new HashMap<>();
        for (HostFacts node :
                notes.among(facts.nodes(), node -> fastest(node, any -> true) > 0, "the fabric reports no rate")) {
            double sold = node.size().flatMap(InstanceSize::rate).orElse(0.0);
            boolean oneModel =
                    links(node).stream().map(LinkRate::model).distinct().count() == 1;
            for (Device device : meantAsRails(node, facts)) {
                // Where the user has made rails of several models, each is held against its own.
                Predicate<Device> alike = other -> oneModel || model(other).equals(model(device));
                double expected = Math.max(sold, (double) fastest.computeIfAbsent(
                        List.of(node.settings().size(), oneModel ? "" : model(device)),
                        first -> facts.most(node, other -> fastest(other, alike))));
                String yardstick = expected == sold ? " as its size is sold with" : " as on the fastest link";
                linkRate(device)
                        .filter(rate -> rate < 0.99 * expected)
                        .ifPresent(rate -> notes.add(
                                node, device.name(), slow(device).comparing(text(expected) + yardstick, text(rate))));
            }
        }
    }

    /** A node's only rail can be so slow that another network was taken for its fabric. The other nodes tell. */
    private static List<? extends Device> meantAsRails(HostFacts node, ClusterFacts facts) {
        List<RdmaPort> leftOut = node.hardware().fabric().leftOut().stream()
                .map(LeftOutPort::port)
                .filter(RdmaPort::active)
                .toList();
        Set<String> own = node.ports().stream().map(RdmaPort::name).collect(toSet());
        long ownRate = fastest(node, any -> true);
        Set<String> theirs = facts.nodes().stream()
                .filter(other -> other.ports().stream().noneMatch(port -> own.contains(port.name())))
                .filter(other -> fastest(other, any -> true) > ownRate)
                .flatMap(other -> other.ports().stream())
                .map(RdmaPort::name)
                .collect(toSet());
        List<RdmaPort> passedOver =
                leftOut.stream().filter(port -> theirs.contains(port.name())).toList();
        return passedOver.isEmpty() ? links(node) : passedOver;
    }

    /** The active RDMA ports, or without any the fabric's interfaces. */
    private static List<? extends Device> links(HostFacts node) {
        return node.ports().isEmpty()
                ? node.fabricInterfaces()
                : node.ports().stream().filter(RdmaPort::active).toList();
    }

    private static String model(Device device) {
        return device instanceof RdmaPort port ? port.adapter().model() : "";
    }

    private static long fastest(HostFacts node, Predicate<Device> among) {
        return links(node).stream()
                .filter(among)
                .flatMap(device -> linkRate(device).stream())
                .mapToLong(Math::round)
                .max()
                .orElse(0);
    }

    private static Optional<Double> linkRate(Device device) {
        return device instanceof RdmaPort port ? port.linkRate() : device.rate();
    }

    private static Finding slow(Device device) {
        return device instanceof RdmaPort
                ? Finding.error(
                        "link-rate-low",
                        MESSAGE,
                        "Reseat or replace its cable. On a cloud, replace the node. If it is no rail, name the rails in fabric_devices.")
                : Finding.warning(
                        "link-rate-low",
                        MESSAGE,
                        "Check its speed with ethtool, and look for a limit with 'tc qdisc'.");
    }

    private static String text(double rate) {
        return new Quantity(rate, Unit.BYTES_PER_SECOND).toString();
    }
}
