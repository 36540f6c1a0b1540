package dev.fabricbench.bench.doctor.check;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.InstanceSize;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Words;
import java.util.List;

/** A node should have the adapters that its size is sold with, that its like have, and that the user names. */
final class RdmaDevices implements Check {
    private static final String FIX =
            "Look for the adapter in lspci and for its driver in dmesg. If the bus lacks it, replace the node.";

    @Override
    public String subject() {
        return "RDMA devices";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        for (HostFacts node : facts.nodes()) {
            List<String> absent = node.settings().fabric().devices().stream()
                    .filter(name -> node.ports().stream().noneMatch(port -> port.isNamed(name)))
                    .toList();
            long sold = node.settings().fabric().devices().isEmpty()
                    ? node.size().map(InstanceSize::adapters).orElse(0)
                    : 0;
            long expected = Math.max(sold, facts.mostOnFabric(node, RdmaDevices::adapters));
            if (!absent.isEmpty()) {
                notes.add(
                        node,
                        Finding.error(
                                        "rdma-device-missing",
                                        "fabric_devices names a device that the node lacks.",
                                        "Correct the name. " + FIX)
                                .comparing(
                                        String.join(", ", absent),
                                        names(node.hardware().ports())));
            } else if (adapters(node) + node.hardware().fabric().uncabled().size() < expected) {
                String yardstick = expected == sold ? " as its size is sold with" : " as on other nodes";
                notes.add(
                        node,
                        Finding.error("rdma-device-missing", "An RDMA adapter is missing.", FIX)
                                .comparing(Words.count(expected, "adapter") + yardstick, names(node.ports())));
            } else if (expected == 0) {
                notes.skip(node, CheckResults.NO_RDMA);
            }
        }
    }

    private static long adapters(HostFacts node) {
        return node.ports().stream()
                .map(port -> port.adapter().name())
                .distinct()
                .count();
    }

    private static String names(List<RdmaPort> ports) {
        return ports.isEmpty()
                ? "none"
                : ports.stream().map(port -> port.adapter().name()).distinct().collect(joining(", "));
    }
}
