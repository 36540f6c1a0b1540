package dev.fabricbench.bench.fabric;

import dev.fabricbench.bench.settings.FabricSettings;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What joins a node to the fabric.
 *
 * @param ports its rails, active or not
 * @param interfaces its IP interfaces on the fabric, with or without an address
 */
public record Fabric(List<RdmaPort> ports, List<LeftOutPort> leftOut, List<NetworkInterface> interfaces) {
    static Fabric of(
            List<RdmaPort> ports, List<LeftOutPort> leftOut, List<NetworkInterface> all, FabricSettings settings) {
        List<NetworkInterface> interfaces = settings.interfaces().isEmpty()
                ? interfaces(ports, leftOut, all, settings)
                : settings.interfaces().stream()
                        .flatMap(name -> all.stream().filter(net -> net.name().equals(name)))
                        .toList();
        return new Fabric(List.copyOf(ports), List.copyOf(leftOut), interfaces);
    }

    /** The ports that would be its rails if one had a link. */
    public List<RdmaPort> uncabled() {
        return leftOut.stream()
                .filter(left -> left.reason() == LeftOutPort.Reason.UNCABLED)
                .map(LeftOutPort::port)
                .toList();
    }

    /** Those of the RoCE ports, or else the IPoIB interfaces, or else those named {@code ib*}. */
    private static List<NetworkInterface> interfaces(
            List<RdmaPort> ports, List<LeftOutPort> leftOut, List<NetworkInterface> all, FabricSettings settings) {
        List<NetworkInterface> ofRoce = ports.stream()
                .filter(port -> port.kind() == RdmaPort.Kind.ROCE)
                .flatMap(port -> addressedBy(port, all, settings).stream())
                .distinct()
                .toList();
        List<NetworkInterface> others = all.stream()
                .filter(net -> ports.stream().anyMatch(net::runsOn)
                        || leftOut.stream().map(LeftOutPort::port).noneMatch(net::runsOn))
                .toList();
        return Stream.of(
                        ofRoce,
                        others.stream().filter(NetworkInterface::ipoib).toList(),
                        others.stream()
                                .filter(net -> net.name().startsWith("ib"))
                                .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** The interface of the GID that will be used, which may be a VLAN or a bond above the port's own. */
    private static Optional<NetworkInterface> addressedBy(
            RdmaPort port, List<NetworkInterface> all, FabricSettings settings) {
        Optional<String> ofGid = port.gids().stream()
                .filter(gid -> settings.roceGidIndex().equals(Optional.of(gid.index())))
                .findFirst()
                .or(port::preferredGid)
                .flatMap(Gid::interfaceName);
        return all.stream()
                .filter(net -> ofGid.equals(Optional.of(net.name())))
                .findFirst()
                .or(() -> all.stream()
                        .filter(net -> net.runsOn(port))
                        .min(Comparator.comparing(net -> net.address().isEmpty())));
    }
}
