package dev.fabricbench.bench.fabric;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Script;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a node has.
 *
 * @param cores the physical cores that its processes may use
 * @param versions by component: {@code kernel}, {@code driver}, {@code firmware}, {@code ucx} and so on
 * @param socketBufferLimit the most bytes that a socket's buffer can be given
 */
public record Hardware(
        String hostname,
        int cores,
        int gpus,
        List<NetworkInterface> interfaces,
        List<RdmaPort> ports,
        Map<String, String> versions,
        long socketBufferLimit) {
    private static final Script PROBE = Script.resource(Hardware.class, "listing.sh", "probe.sh");
    private static final String DISPLAY_CONTROLLER = "0x03";

    /** Reads sysfs, since ibstat and its like may be missing. */
    public static Hardware probe(RemoteHost host, Cancellation cancellation) {
        return read(ProbeOutput.parse(host.ask("list the network devices", PROBE.call(host.sysfs()), cancellation)));
    }

    private static Hardware read(ProbeOutput node) {
        ProbeOutput nets = node.under("class/net");
        ProbeOutput adapters = node.under("class/infiniband");
        long processors = node.number("processors").orElse(1L);
        long cores = node.number("cores").filter(count -> count > 0).orElse(processors);
        long gpus = node.under("bus/pci/drivers/nvidia").entries().values().stream()
                .filter(pciClass -> pciClass.startsWith(DISPLAY_CONTROLLER))
                .count();
        return new Hardware(
                node.text("hostname").orElseThrow(),
                (int) Math.min(cores, processors),
                (int) gpus,
                nets.names().stream()
                        .filter(name -> !name.equals("lo") && nets.has(name + "/type"))
                        .map(name -> NetworkInterface.read(name, nets.under(name)))
                        .toList(),
                adapters.names().stream()
                        .flatMap(name -> adapters.under(name + "/ports").names().stream()
                                .map(port -> RdmaPort.read(name, Integer.parseInt(port), adapters.under(name), nets)))
                        .toList(),
                versions(node, adapters),
                node.number("socket_buffer").orElse(Long.MAX_VALUE));
    }

    private static Map<String, String> versions(ProbeOutput node, ProbeOutput adapters) {
        Map<String, String> versions = new TreeMap<>();
        Stream.of("kernel", "ucx", "libfabric")
                .forEach(name -> node.text(name).ifPresent(text -> versions.put(name, text)));
        node.text("module/mlx5_core/version")
                .or(() -> node.text("module/efa/version"))
                .ifPresent(text -> versions.put("driver", text));
        node.text("module/nvidia/version").ifPresent(text -> versions.put("nvidia", text));
        String firmware = adapters.names().stream()
                .flatMap(name -> adapters.text(name + "/fw_ver").stream())
                .distinct()
                .collect(joining(", "));
        if (!firmware.isEmpty()) {
            versions.put("firmware", firmware);
        }
        return Collections.unmodifiableMap(versions);
    }

    public Optional<NetworkInterface> findInterface(String name) {
        return interfaces.stream().filter(net -> net.name().equals(name)).findFirst();
    }

    /** The ports of the best kind that the node has, active or not, without those of front-end adapters. */
    public List<RdmaPort> fabricPorts() {
        List<RdmaPort> candidates =
                ports.stream().filter(port -> !isFrontEnd(port)).toList();
        Optional<RdmaPort.Kind> best = candidates.stream().map(RdmaPort::kind).min(Comparator.naturalOrder());
        return candidates.stream()
                .filter(port -> best.equals(Optional.of(port.kind())))
                .toList();
    }

    /** The IPoIB interfaces, or else those named {@code ib*}. */
    public List<NetworkInterface> fabricInterfaces() {
        List<NetworkInterface> ipoib =
                interfaces.stream().filter(NetworkInterface::ipoib).toList();
        return ipoib.isEmpty()
                ? interfaces.stream().filter(net -> net.name().startsWith("ib")).toList()
                : ipoib;
    }

    /** Whether the interface is the adapter that Azure's accelerated networking puts beneath a virtual one. */
    boolean accelerates(String name) {
        return interfaces.stream()
                .anyMatch(net -> net.driver().equals("hv_netvsc") && net.lower().contains(name));
    }

    /** That adapter has verbs too. */
    private boolean isFrontEnd(RdmaPort port) {
        return port.kind() == RdmaPort.Kind.ROCE && port.interfaces().stream().anyMatch(this::accelerates);
    }
}
