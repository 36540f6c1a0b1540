package dev.fabricbench.bench.fabric;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.settings.FabricSettings;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Problems;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the devices of a path on every host of a cluster. */
public final class PathFinder {
    private final List<ProbedHost> probedHosts;

    public PathFinder(List<ProbedHost> probedHosts) {
        this.probedHosts = List.copyOf(probedHosts);
    }

    /** Every path that all hosts offer, fastest first. A fabric that is there but down is an error. */
    public List<NetworkPath> offered() {
        List<NetworkPath> paths = new ArrayList<>();
        // A node whose cable is out has a fabric all the same, if the others have.
        if (probedHosts.stream().anyMatch(PathFinder::hasRdma)
                && probedHosts.stream()
                        .allMatch(host -> hasRdma(host)
                                || !host.hardware().fabric().uncabled().isEmpty())) {
            paths.add(find(PathDefinition.of(PathDefinition.Base.RDMA)));
        }
        NetworkPath tcp = find(PathDefinition.of(PathDefinition.Base.TCP));
        if (probedHosts.stream().allMatch(PathFinder::hasFabricInterface)) {
            NetworkPath fabric = find(PathDefinition.of(PathDefinition.Base.FABRIC_TCP));
            if (!fabric.devicesByHost().equals(tcp.devicesByHost())) {
                paths.add(fabric);
            }
        }
        paths.add(tcp);
        return List.copyOf(paths);
    }

    /** The fastest path that any host offers, so that one without its adapter does not lower it for all. */
    public PathDefinition fastest() {
        return probedHosts.stream().anyMatch(PathFinder::hasRdma)
                ? PathDefinition.of(PathDefinition.Base.RDMA)
                : fastestTcp();
    }

    public PathDefinition fastestTcp() {
        return PathDefinition.of(
                probedHosts.stream().anyMatch(PathFinder::hasFabricInterface)
                        ? PathDefinition.Base.FABRIC_TCP
                        : PathDefinition.Base.TCP);
    }

    /** The path, or a problem that says which hosts lack what. */
    public NetworkPath find(PathDefinition definition) {
        NetworkPath path = withAllDevices(definition);
        // Libraries differ in how they spread TCP over interfaces, so the fabric's first one stands for it.
        return definition.base() == PathDefinition.Base.FABRIC_TCP
                        && definition.devices().isEmpty()
                ? path.rails().get(0)
                : path;
    }

    /** The path on each of its devices alone, which for {@code fabric-tcp} are all the fabric's interfaces. */
    public List<NetworkPath> rails(PathDefinition definition) {
        return withAllDevices(definition).rails();
    }

    private NetworkPath withAllDevices(PathDefinition definition) {
        Map<String, List<Device>> devices = new LinkedHashMap<>();
        Map<String, List<String>> hostsByLack = new LinkedHashMap<>();
        for (ProbedHost host : probedHosts) {
            try {
                devices.put(host.name(), List.copyOf(devices(definition, host)));
            } catch (ProblemException lack) {
                hostsByLack
                        .computeIfAbsent(lack.getMessage(), first -> new ArrayList<>())
                        .add(host.name());
            }
        }
        Problems problems = new Problems();
        hostsByLack.forEach((lack, hosts) -> problems.add(
                null,
                "path '" + definition.name() + "': " + String.join(", ", hosts)
                        + (hosts.size() == 1 ? " has " : " have ") + lack));
        problems.throwIfAny(ProblemException.Category.FAILED);
        return new NetworkPath(definition, Collections.unmodifiableMap(devices));
    }

    private static List<? extends Device> devices(PathDefinition definition, ProbedHost host) {
        Hardware hardware = host.hardware();
        return switch (definition.base()) {
            case RDMA -> ports(hardware, chosen(definition, settings(host).devices()));
            case FABRIC_TCP -> {
                List<String> names = chosen(definition, settings(host).interfaces());
                yield names.isEmpty() ? fabricInterfaces(hardware) : interfaces(hardware, names);
            }
            case TCP, TCP_TUNED ->
                definition.devices().isEmpty() ? List.of(host.control()) : interfaces(hardware, definition.devices());
        };
    }

    private static List<String> chosen(PathDefinition definition, List<String> ofHost) {
        return definition.devices().isEmpty() ? ofHost : definition.devices();
    }

    private static FabricSettings settings(ProbedHost host) {
        return host.remote().settings().fabric();
    }

    private static boolean hasRdma(ProbedHost host) {
        return !settings(host).devices().isEmpty()
                || !host.hardware().fabricPorts().isEmpty();
    }

    private static boolean hasFabricInterface(ProbedHost host) {
        return !settings(host).interfaces().isEmpty()
                || host.hardware().fabricInterfaces().stream()
                        .anyMatch(net -> net.address().isPresent());
    }

    private static List<RdmaPort> ports(Hardware hardware, List<String> names) {
        if (!names.isEmpty()) {
            return names.stream()
                    .flatMap(name -> active(portsNamed(hardware, name)).stream())
                    .distinct()
                    .toList();
        }
        List<RdmaPort> ports =
                hardware.fabricPorts().isEmpty() ? hardware.fabric().uncabled() : hardware.fabricPorts();
        if (ports.isEmpty()) {
            throw ProblemException.failed(
                    hardware.ports().isEmpty()
                            ? "no RDMA device. Leave the path out, or load the adapter's driver; the lab has only fabric-tcp and tcp."
                            : hardware.fabric().leftOut().stream()
                                    .map(left -> left.port().name() + " is "
                                            + left.reason().text())
                                    .collect(joining(
                                            "; ",
                                            "no RDMA device. Left out: ",
                                            ". To use one all the same, name it in fabric_devices.")));
        }
        return active(ports);
    }

    private static List<RdmaPort> portsNamed(Hardware hardware, String name) {
        List<RdmaPort> ports = hardware.ports().stream()
                .filter(port -> port.isNamed(name))
                .filter(port -> port.withNumber().equals(name)
                        || !hardware.fabric()
                                .leftOut()
                                .contains(new LeftOutPort(port, LeftOutPort.Reason.NO_INTERFACE)))
                .toList();
        if (ports.isEmpty()) {
            throw ProblemException.failed("no RDMA device '" + name + "'" + butOnly(hardware.ports()));
        }
        return ports;
    }

    private static List<RdmaPort> active(List<RdmaPort> ports) {
        List<RdmaPort> active = ports.stream().filter(RdmaPort::active).toList();
        if (active.isEmpty()) {
            throw ProblemException.failed("no active RDMA port: "
                    + ports.stream()
                            .map(port -> port.withNumber() + " is " + port.state())
                            .collect(joining(", "))
                    + (ports.get(0).kind().onEthernet()
                            ? ". Check the cable, and that its interface is up."
                            : ". Check the link and the subnet manager."));
        }
        return active;
    }

    private static List<NetworkInterface> fabricInterfaces(Hardware hardware) {
        List<NetworkInterface> usable = hardware.fabricInterfaces().stream()
                .filter(net -> net.address().isPresent())
                .toList();
        if (usable.isEmpty()) {
            throw ProblemException.failed("no fabric interface with an IPv4 address. Give it one (on InfiniBand, load"
                    + " ib_ipoib first), or name another with fabric_interface.");
        }
        return usable;
    }

    private static List<NetworkInterface> interfaces(Hardware hardware, List<String> names) {
        List<NetworkInterface> usable = hardware.interfaces().stream()
                .filter(net -> net.address().isPresent())
                .toList();
        return names.stream()
                .map(name -> hardware.findInterface(name)
                        .filter(usable::contains)
                        .orElseThrow(() -> ProblemException.failed(
                                "no interface '" + name + "' with an IPv4 address" + butOnly(usable))))
                .toList();
    }

    private static String butOnly(List<? extends Device> devices) {
        return devices.isEmpty()
                ? "."
                : devices.stream().map(Device::name).distinct().collect(joining(", ", ", only ", "."));
    }
}
