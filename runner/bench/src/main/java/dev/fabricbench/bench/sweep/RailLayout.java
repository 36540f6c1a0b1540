package dev.fabricbench.bench.sweep;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.NetworkInterface;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.fabric.PathFinder;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.sweep.isolation.Rail;
import dev.fabricbench.bench.topology.Topology;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A path's devices, lined up in rails across the hosts. A host that lacks one is left out of that rail only.
 *
 * @param whole the path on all its rails
 * @param gaps a finding for each host that lacks a rail
 */
record RailLayout(NetworkPath whole, List<Rail> rails, List<Finding> gaps) {
    static RailLayout of(PathDefinition definition, List<ProbedHost> hosts, Topology topology) {
        Map<String, List<Device>> devices = new LinkedHashMap<>();
        hosts.forEach(probed -> devices.put(probed.name(), devices(definition, probed)));
        if (devices.values().stream().filter(own -> !own.isEmpty()).count() < 2) {
            // There is nothing to sweep, and the finder says what is missing where.
            new PathFinder(hosts).rails(definition);
        }
        return of(definition, devices, topology);
    }

    static RailLayout of(PathDefinition definition, Map<String, List<Device>> devices, Topology topology) {
        requireOneNetwork(definition, devices);
        List<Device> usual = usual(devices.values());
        Map<String, List<String>> missing = new LinkedHashMap<>();
        List<Rail> rails = new ArrayList<>();
        for (int place = 0; place < usual.size(); place++) {
            Map<String, List<Device>> onRail = new LinkedHashMap<>();
            for (Map.Entry<String, List<Device>> host : devices.entrySet()) {
                Optional<Device> device = counterpart(host.getValue(), usual, place);
                if (device.isPresent()) {
                    onRail.put(host.getKey(), List.of(device.get()));
                } else {
                    missing.computeIfAbsent(host.getKey(), first -> new ArrayList<>())
                            .add(usual.get(place).name());
                }
            }
            if (onRail.size() >= 2) {
                rails.add(new Rail(
                        new NetworkPath(definition, onRail), List.copyOf(onRail.keySet()), model(onRail), topology));
            }
        }
        if (rails.isEmpty()) {
            throw ProblemException.failed("path '" + definition.name()
                    + "': no two hosts have the same devices. Name those to sweep with fabric_devices.");
        }
        return new RailLayout(
                new NetworkPath(definition, devices),
                List.copyOf(rails),
                missing.entrySet().stream()
                        .map(host -> gap(definition, host.getKey(), host.getValue()))
                        .toList());
    }

    /**
     * The rails that run at once, in as many groups as it takes to have at most so many in each. Ports of one card
     * share its PCIe link, so they are never in one group. Neighbours, which may share a PCIe switch, are parted first.
     */
    List<List<Rail>> groups(int most) {
        Map<String, Integer> portsOfCard = new HashMap<>();
        Collection<List<Rail>> byPort = rails.stream()
                .collect(groupingBy(rail -> portsOfCard.merge(card(rail), 1, Integer::sum), TreeMap::new, toList()))
                .values();
        List<List<Rail>> groups = new ArrayList<>();
        for (List<Rail> together : byPort) {
            int parts = (together.size() - 1) / most + 1;
            IntStream.range(0, parts)
                    .mapToObj(part -> IntStream.range(0, together.size())
                            .filter(place -> place % parts == part)
                            .mapToObj(together::get)
                            .toList())
                    .forEach(groups::add);
        }
        return groups;
    }

    private static String card(Rail rail) {
        Device device = rail.device(rail.hosts().get(0));
        return device instanceof RdmaPort port ? port.adapter().card() : device.name();
    }

    private static String model(Map<String, List<Device>> onRail) {
        Map<String, Long> models = onRail.values().stream()
                .map(own -> own.get(0) instanceof RdmaPort port
                        ? port.adapter().model()
                        : ((NetworkInterface) own.get(0)).driver())
                .collect(groupingBy(model -> model, TreeMap::new, counting()));
        return Collections.max(models.entrySet(), Map.Entry.comparingByValue()).getKey();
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

    /** A host that has lost its fabric offers its next best network, and no third host tells which of two that is. */
    private static void requireOneNetwork(PathDefinition definition, Map<String, List<Device>> devices) {
        if (devices.size() != 2) {
            return;
        }
        Map<String, String> linkLayers = new LinkedHashMap<>();
        devices.forEach((host, own) -> own.stream()
                .findFirst()
                .filter(RdmaPort.class::isInstance)
                .map(RdmaPort.class::cast)
                .ifPresent(port -> linkLayers.put(host, port.kind().linkLayer())));
        if (Set.copyOf(linkLayers.values()).size() == 2) {
            throw ProblemException.failed("path '" + definition.name() + "': the two hosts offer different networks, "
                    + linkLayers.entrySet().stream()
                            .map(host -> host.getValue() + " on " + host.getKey())
                            .collect(joining(" and "))
                    + ". Check their adapters with doctor, or name those to sweep with fabric_devices.");
        }
    }

    /** The fullest set, unless only one host among several has as many. */
    private static List<Device> usual(Collection<List<Device>> sets) {
        return sets.stream().sorted(comparingInt(set -> -set.size())).toList().get(sets.size() > 2 ? 1 : 0);
    }

    /** Names can differ between hosts, so the place counts. Only with a device missing must the names tell which. */
    private static Optional<Device> counterpart(List<Device> own, List<Device> usual, int place) {
        return own.size() == usual.size()
                ? Optional.of(own.get(place))
                : own.stream()
                        .filter(device -> device.name().equals(usual.get(place).name()))
                        .findFirst();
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
