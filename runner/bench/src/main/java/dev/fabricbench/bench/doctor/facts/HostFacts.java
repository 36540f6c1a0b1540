package dev.fabricbench.bench.doctor.facts;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.fabric.Hardware;
import dev.fabricbench.bench.fabric.InstanceSize;
import dev.fabricbench.bench.fabric.NetworkInterface;
import dev.fabricbench.bench.fabric.ProbeOutput;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.settings.HostSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What one node has, and how it gets through to the others.
 *
 * @param facts the lines of inspect.sh, with {@code program/NAME} for each program that was looked for
 *
 * @param ucxSettings the variables that UCX would start with: a login's, or those of each path of a benchmark
 */
public record HostFacts(
        String name,
        HostSettings settings,
        Hardware hardware,
        ProbeOutput facts,

        List<Map<String, String>> ucxSettings,
        Connectivity reach) {
    private static final Pattern HYPERVISOR =
            Pattern.compile("QEMU|KVM|Virtual Machine|VMware|Xen|OpenStack|Amazon EC2|Google Compute|Cloud Hypervisor");

    /** A node as a login finds it, before it has tried the others. */
    static HostFacts ofLogin(String name, HostSettings settings, Hardware hardware, ProbeOutput facts) {
        return new HostFacts(
                name, settings, hardware, facts, List.of(facts.under("ucx").entries()), Connectivity.UNTRIED);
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
        return settings.slurm().isPresent();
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

    /** Whether a hypervisor, and not this kernel, has the say over the PCI bus. */
    public boolean isGuest() {
        String product = facts.text("class/dmi/id/product_name").orElse("");
        return !product.contains(".metal")
                && HYPERVISOR
                        .matcher(facts.text("class/dmi/id/sys_vendor").orElse("") + " " + product)
                        .find();
    }

    /** Without its tries of hosts that were lost meanwhile, which say nothing about it. */
    public HostFacts withoutWaysTo(Set<String> lost) {
        return with(new Connectivity(
                reach.answers(),
                reach.logins().stream()
                        .filter(login -> !lost.contains(login.peer()))
                        .toList(),
                reach.links().stream()
                        .filter(link -> !lost.contains(link.peer()))
                        .toList()));
    }

    HostFacts with(Connectivity tried) {
        return new HostFacts(name, settings, hardware, facts, ucxSettings, tried);
    }
}
