package dev.fabricbench.bench.doctor.facts;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.fabric.Hardware;
import dev.fabricbench.bench.fabric.InstanceSize;
import dev.fabricbench.bench.fabric.NetworkInterface;
import dev.fabricbench.bench.fabric.ProbeOutput;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.locate.Software;
import dev.fabricbench.bench.settings.HostSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one node has, and how it gets through to the others.
 *
 * @param facts the lines of inspect.sh
 * @param programs by name, those that were looked for; empty where one was not found
 * @param ucxSettings the variables that UCX would start with: a login's, or those of each path of a benchmark
 */
public record HostFacts(
        RemoteHost remote,
        Hardware hardware,
        ProbeOutput facts,
        Map<String, Optional<Software>> programs,
        List<Map<String, String>> ucxSettings,
        Connectivity reach) {
    public HostSettings settings() {
        return remote.settings();
    }

    public String name() {
        return remote.name();
    }

    /** The name by which the other nodes reach it. */
    public String address() {
        return settings().fabric().address().orElse(hardware.hostname());
    }

    public Optional<InstanceSize> size() {
        return settings().size().flatMap(InstanceSize::named);
    }

    /** Whether Slurm starts its processes, so that nobody needs to log in to it. */
    public boolean underSlurm() {
        return remote.share().isPresent();
    }

    /** The fabric's RDMA ports, active or not. */
    public List<RdmaPort> ports() {
        return hardware.fabricPorts();
    }

    public List<RdmaPort> ports(RdmaPort.Kind kind) {
        return ports().stream().filter(port -> port.kind() == kind).toList();
    }

    /** The fabric's IP interfaces, with or without an address. */
    public List<NetworkInterface> fabricInterfaces() {
        return hardware.fabricInterfaces();
    }

    /** A port's folder in sysfs. */
    public ProbeOutput files(RdmaPort port) {
        return facts.under(port.folder());
    }

    /** How many devices on the PCI bus have a {@code VENDOR/DEVICE/CLASS} that matches, with or without a driver. */
    public long onPciBus(String pattern) {
        ProbeOutput bus = facts.under("bus/pci/devices");
        return bus.names().stream()
                .map(slot -> Stream.of("vendor", "device", "class")
                        .map(file -> bus.text(slot + "/" + file).orElse(""))
                        .collect(joining("/")))
                .filter(identity -> identity.matches(pattern))
                .count();
    }

    public List<HostProcess> processes() {
        return HostProcess.all(facts);
    }

    HostFacts with(Connectivity tried) {
        return new HostFacts(remote, hardware, facts, programs, ucxSettings, tried);
    }
}
