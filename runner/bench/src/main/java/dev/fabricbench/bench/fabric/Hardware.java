package dev.fabricbench.bench.fabric;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.settings.HostSettings;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.Script;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a node has.
 *
 * @param cores the physical cores that its processes may use
 * @param gpuDevices those that have NVIDIA's driver, in the order of their addresses
 * @param ports all RDMA ports, of the fabric or not
 * @param versions by component: {@code kernel}, {@code driver}, {@code firmware}, {@code ucx} and so on
 * @param socketBufferLimit the most bytes that a socket's buffer can be given
 * @param files what probe.sh printed, from which all else was read
 */
public record Hardware(
        String hostname,
        int cores,
        List<PciDevice> gpuDevices,
        List<NetworkInterface> interfaces,
        List<RdmaPort> ports,
        Fabric fabric,
        Map<String, String> versions,
        long socketBufferLimit,
        ProbeOutput files) {
    private static final Script PROBE = Script.resource(Hardware.class, "listing.sh", "probe.sh");

    /** Display controllers, and the processing accelerators that AMD's MI300 are. */
    private static final String GPU_CLASSES = "0x(?:03|12).*";

    /** Reads sysfs, since ibstat and its like may be missing. */
    public static Hardware probe(RemoteHost host, Cancellation cancellation) {
        HostSettings settings = host.settings();
        Command probe = PROBE.call(
                host.sysfs(), settings.software().root(), settings.fabric().procfs());
        return read(ProbeOutput.parse(host.ask("list the network devices", probe, cancellation)), settings);
    }

    public static Hardware read(ProbeOutput node, HostSettings settings) {
        ProbeOutput nets = node.under("class/net");
        ProbeOutput adapters = node.under("class/infiniband");
        long processors = node.number("processors").orElse(1L);
        long cores = node.number("cores").filter(count -> count > 0).orElse(processors);
        List<PciDevice> gpus = gpus(node, "nvidia");
        List<NetworkInterface> interfaces = nets.names().stream()
                .filter(name -> !name.equals("lo") && nets.has(name + "/type"))
                .map(name -> NetworkInterface.read(name, nets.under(name)))
                .toList();
        Optional<Double> allowance =
                settings.size().flatMap(InstanceSize::named).flatMap(InstanceSize::allowance);
        List<RdmaPort> ports = new PortReader(adapters, nets, allowance).all();
        return new Hardware(
                node.text("hostname").orElse(""),
                (int) Math.min(cores, processors),
                gpus,
                interfaces,
                ports,
                new RailSelector(node, ports, interfaces, gpus.isEmpty() ? gpus(node, "amdgpu") : gpus)
                        .select(settings.fabric()),
                versions(node, adapters),
                node.number("socket_buffer").orElse(Long.MAX_VALUE),
                node);
    }

    /** NVIDIA's driver also holds NVSwitches, which are of another class. */
    private static List<PciDevice> gpus(ProbeOutput node, String driver) {
        ProbeOutput devices = node.under("bus/pci/drivers/" + driver);
        return devices.names().stream()
                .filter(address -> devices.text(address + "/class").orElse("").matches(GPU_CLASSES))
                .map(address -> PciDevice.read(devices.under(address)))
                .toList();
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

    /** The same for containers that share a machine. */
    public Optional<String> bootId() {
        return files.text("boot");
    }

    public int gpus() {
        return gpuDevices.size();
    }

    /** The rails, active or not: those of {@code fabric_devices}, or else those that were found to be the fabric. */
    public List<RdmaPort> fabricPorts() {
        return fabric.ports();
    }

    /** Those of {@code fabric_interface}, or else those that were found, with or without an address. */
    public List<NetworkInterface> fabricInterfaces() {
        return fabric.interfaces();
    }

    /** Whether the interface is the adapter that Azure's accelerated networking puts beneath a virtual one. */
    boolean accelerates(String name) {
        return interfaces.stream()
                .anyMatch(net -> net.driver().equals("hv_netvsc") && net.lower().contains(name));
    }
}
