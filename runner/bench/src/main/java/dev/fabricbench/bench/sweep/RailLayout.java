package dev.fabricbench.bench.sweep;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.fabric.PathFinder;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * A path's devices, lined up in rails across the hosts. A host that lacks one is left out of that rail only.
 *
 * @param whole the path on all its rails
 * @param gaps a finding for each host that lacks a rail
 */
record RailLayout(NetworkPath whole, List<Rail> rails, List<Finding> gaps) {
    /** The bindings give the words that start a program near a host's device. */
    static RailLayout of(
            PathDefinition definition, List<ProbedHost> hosts, BiFunction<String, Device, List<String>> bindings) {
        Map<String, List<Device>> devices = new LinkedHashMap<>();
        hosts.forEach(probed -> devices.put(probed.name(), devices(definition, probed)));
        if (devices.values().stream().filter(own -> !own.isEmpty()).count() < 2) {
            // There is nothing to sweep, and the finder says what is missing where.
            new PathFinder(hosts).rails(definition);
        }
        List<Device> usual = usual(devices.values());
        Map<String, List<String>> missing = new LinkedHashMap<>();
        List<Rail> rails = new ArrayList<>();
        for (int place = 0; place < usual.size(); place++) {
            Map<String, List<Device>> onRail = new LinkedHashMap<>();
            Map<String, List<String>> bound = new HashMap<>();
            for (Map.Entry<String, List<Device>> host : devices.entrySet()) {
                Optional<Device> device = counterpart(host.getValue(), usual, place);
                if (device.isPresent()) {
                    onRail.put(host.getKey(), List.of(device.get()));
                    bound.put(host.getKey(), bindings.apply(host.getKey(), device.get()));
                } else {
                    missing.computeIfAbsent(host.getKey(), first -> new ArrayList<>())
                            .add(usual.get(place).name());
                }
            }
            if (onRail.size() >= 2) {
                rails.add(new Rail(new NetworkPath(definition, onRail), List.copyOf(onRail.keySet()), bound));
            }
        }
        if (rails.isEmpty()) {
            throw ProblemException.taskFailed("path '" + definition.name()
                    + "': no two hosts have the same devices. Name those to sweep with fabric_devices.");
        }
        return new RailLayout(
                new NetworkPath(definition, devices),
                List.copyOf(rails),
                missing.entrySet().stream()
                        .map(host -> gap(definition, host.getKey(), host.getValue()))
                        .toList());
    }

    private static List<Device> devices(PathDefinition definition, ProbedHost probed) {
        try {
            return new PathFinder(List.of(probed))
                    .rails(definition).stream()
                            .map(rail -> rail.devices(probed.name()).get(0))
                            .toList();
        } catch (ProblemException lack) {
            return List.of();
        }
    }

    /** The fullest set, unless only one host among several has as many. */
    private static List<Device> usual(Collection<List<Device>> sets) {
        return sets.stream()
                .sorted(Comparator.comparingInt(set -> -set.size()))
                .toList()
                .get(sets.size() > 2 ? 1 : 0);
    }

    /** Names can differ between hosts, so the place counts. Only with a device missing must the names tell which. */
    private static Optional<Device> counterpart(List<Device> own, List<Device> usual, int place) {
        return own.size() == usual.size()
                ? Optional.of(own.get(place))
                : own.stream()
                        .filter(device -> fullName(device).equals(fullName(usual.get(place))))
                        .findFirst();
    }

    private static String fullName(Device device) {
        return device instanceof RdmaPort port ? port.withNumber() : device.name();
    }

    private static Finding gap(PathDefinition definition, String host, List<String> devices) {
        return Finding.error(
                        "rail-missing",
                        "Not swept on " + definition.name() + ": the other nodes have what is missing or down here.",
                        "Check the adapter, its driver and its link with doctor.")
                .onHosts(List.of(host))
                .onDevices(devices);
    }
}
