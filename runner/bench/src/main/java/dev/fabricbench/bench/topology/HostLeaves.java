package dev.fabricbench.bench.topology;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.Hardware;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives each of one host's devices its leaf, by the device's name. */
record HostLeaves(ProbedHost host) {
    /** Reads {@code leaf1}, or a leaf for each rail: {@code mlx5_0=leaf1,mlx5_1=leaf2}. */
    Map<String, String> named(String setting) {
        Map<String, String> leaves = new HashMap<>();
        if (!setting.contains("=")) {
            devices().forEach(device -> leaves.put(device.name(), Words.plain(setting.strip())));
            return leaves;
        }
        for (String entry : setting.split(",", -1)) {
            List<String> parts =
                    Stream.of(entry.split("=", 2)).map(String::strip).toList();
            List<Device> meant =
                    devices().filter(device -> device.isNamed(parts.get(0))).toList();
            if (parts.size() < 2 || parts.get(1).isEmpty()) {
                throw ProblemException.failed(host.name() + ": fabric_switch is one name, or a list such as"
                        + " mlx5_0=leaf1,mlx5_1=leaf2, not '" + Words.plain(setting) + "'.");
            }
            // A missing adapter is a fault that the sweep names, so it must not stop the step here.
            meant.forEach(device -> leaves.put(device.name(), Words.plain(parts.get(1))));
        }
        return withInterfaces(leaves);
    }

    Map<String, String> in(Cabling cabling) {
        HostAliases aliases = HostAliases.of(host.name(), hardware().hostname(), host.address());
        Map<String, String> leaves = new HashMap<>();
        for (RdmaPort port : hardware().ports()) {
            cabling.leaf(aliases, port.adapter().name(), port.number(), guids(port))
                    .ifPresent(leaf -> leaves.put(port.name(), Words.plain(leaf)));
        }
        if (leaves.isEmpty() && !cabling.leaves(aliases).isEmpty()) {
            // Which rail has which leaf is unknown, so the hosts that share all their leaves count as one group.
            String group = cabling.leaves(aliases).stream().distinct().sorted().collect(joining("+"));
            rails().forEach(device -> leaves.put(device.name(), Words.plain(group)));
            hardware().fabricInterfaces().forEach(net -> leaves.put(net.name(), Words.plain(group)));
        }
        return withInterfaces(leaves);
    }

    /** The devices that a sweep of the fastest path would use. */
    List<? extends Device> rails() {
        List<RdmaPort> active =
                hardware().fabricPorts().stream().filter(RdmaPort::active).toList();
        if (!active.isEmpty()) {
            return active;
        }
        return hardware().fabricInterfaces().isEmpty()
                ? List.of(host.control())
                : hardware().fabricInterfaces();
    }

    /** An interface has the cable of the port that it runs on. */
    private Map<String, String> withInterfaces(Map<String, String> leaves) {
        for (RdmaPort port : hardware().ports()) {
            Optional.ofNullable(leaves.get(port.name()))
                    .ifPresent(leaf -> hardware().interfaces().stream()
                            .filter(net -> net.runsOn(port))
                            .forEach(net -> leaves.putIfAbsent(net.name(), leaf)));
        }
        return leaves;
    }

    private static List<Long> guids(RdmaPort port) {
        return Stream.concat(port.adapter().guid().stream(), port.guid().stream())
                .map(text -> text.replace(":", ""))
                .filter(digits -> digits.matches("\\p{XDigit}{16}"))
                .map(digits -> Long.parseUnsignedLong(digits, 16))
                .toList();
    }

    private Stream<Device> devices() {
        return Stream.concat(hardware().ports().stream(), hardware().interfaces().stream());
    }

    private Hardware hardware() {
        return host.hardware();
    }
}
