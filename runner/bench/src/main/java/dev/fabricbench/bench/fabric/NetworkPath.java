package dev.fabricbench.bench.fabric;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.fabricbench.bench.results.Transport;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A transport, and the devices that it uses on each host. Their names can differ from host to host. */
public record NetworkPath(PathDefinition definition, Map<String, List<Device>> devicesByHost) {
    public String name() {
        return definition.name();
    }

    /** With more variables, which win over its own. */
    public NetworkPath withEnvironment(Map<String, String> variables) {
        Map<String, String> all = new TreeMap<>(definition.environment());
        all.putAll(variables);
        return new NetworkPath(new PathDefinition(name(), definition.base(), definition.devices(), all), devicesByHost);
    }

    public Transport.Kind transport() {
        return definition.transport();
    }

    public List<Device> devices(String host) {
        return requireNonNull(devicesByHost.get(host), host);
    }

    /** Empty for a TCP path. */
    public List<RdmaPort> ports(String host) {
        return devices(host).stream()
                .filter(RdmaPort.class::isInstance)
                .map(RdmaPort.class::cast)
                .toList();
    }

    /** Whether it is Omni-Path, whose verbs reach a third to a half of what its own libraries do. */
    public boolean hasSlowVerbs() {
        return devicesByHost.keySet().stream()
                .flatMap(host -> ports(host).stream())
                .anyMatch(port -> port.kind() == RdmaPort.Kind.OMNI_PATH);
    }

    /** The host's IP address on a TCP path. */
    public Optional<String> address(String host) {
        return devices(host).get(0) instanceof NetworkInterface net ? net.address() : Optional.empty();
    }

    /** The distinct names of the devices on these hosts. */
    public List<String> deviceNames(List<String> hosts) {
        return hosts.stream()
                .flatMap(host -> devices(host).stream())
                .map(Device::name)
                .distinct()
                .toList();
    }

    /** The bytes a second of one host's devices. It is the best host's, so that a degraded link lowers no bar. */
    public Optional<Double> rate() {
        return devicesByHost.values().stream()
                .filter(devices ->
                        devices.stream().allMatch(device -> device.rate().isPresent()))
                .map(NetworkPath::together)
                .max(Comparator.naturalOrder());
    }

    /** The ports of one card share its PCIe link. */
    private static double together(List<Device> devices) {
        return devices.stream()
                .collect(groupingBy(device ->
                        device instanceof RdmaPort port ? port.adapter().card() : device.name()))
                .values()
                .stream()
                .mapToDouble(onCard -> {
                    Device first = onCard.get(0);
                    double sum = onCard.stream()
                            .mapToDouble(device -> device.rate().orElseThrow())
                            .sum();
                    return first instanceof RdmaPort port
                            ? PortReader.throughPcie(sum, first.rate().orElseThrow(), port.adapter())
                            : sum;
                })
                .sum();
    }

    /** One path for each device that all hosts have: their first devices, their second, and so on. */
    public List<NetworkPath> rails() {
        int count = devicesByHost.values().stream().mapToInt(List::size).min().orElse(0);
        return IntStream.range(0, count)
                .mapToObj(rail -> new NetworkPath(
                        definition,
                        devicesByHost.keySet().stream()
                                .collect(toMap(
                                        host -> host,
                                        host -> List.of(devices(host).get(rail))))))
                .toList();
    }
}
