package dev.fabricbench.bench.gallery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.doctor.MadeUpCluster;
import dev.fabricbench.bench.fabric.FakeNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays a machine out as the kernel does in sysfs, for the real scripts to read. */
final class MachineTree {
    private final Machine machine;
    private final FakeNode node;
    private final int number;
    private final Map<String, String> places = new HashMap<>();
    private final Map<String, String> addresses = new LinkedHashMap<>();

    private MachineTree(Machine machine, FakeNode node, int number) {
        this.machine = machine;
        this.node = node;
        this.number = number;
    }

    /** The number tells the node's addresses from the others'. */
    static FakeNode build(Machine machine, FakeNode node, int number) {
        new MachineTree(machine, node, number).build();
        return node;
    }

    private void build() {
        addresses.put("eth0", "10.0.0." + number);
        MadeUpCluster.withTransports(node, "tcp rc_verbs")
                .file("sys/module/ib_ipoib/refcnt", "0")
                .program("bin/fi_info", "echo 'provider: efa'")
                .file("sys/class/dmi/id/sys_vendor", requireNonNullElse(machine.guest(), "Example Inc."));
        if (machine.gpus() != null) {
            gpus(machine.gpus());
        }
        machine.adapters().forEach(this::adapters);
        machine.variables().forEach(node::withVariable);
        machine.files().forEach((paths, content) -> Braces.expand(paths).forEach(path -> node.file(path, content)));
        machine.links().forEach(node::link);
        routes();
    }

    private void gpus(Machine.Gpus gpus) {
        String driver = requireNonNullElse(gpus.driver(), "nvidia");
        boolean nvidia = driver.equals("nvidia");
        if (nvidia) {
            node.file("sys/module/nvidia/version", "580.95.05")
                    .file("sys/module/efa_nv_peermem/version", "1.2.3")
                    .file(
                            "proc/driver/nvidia/version",
                            "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  580.95.05");
        }
        List<String> at = Braces.expand(gpus.at());
        for (int gpu = 0; gpu < at.size(); gpu++) {
            String place = pci(at.get(gpu), gpus.pcie(), machine.switches() ? gpu : -1, 1);
            node.file(place + "/vendor", nvidia ? "0x10de" : "0x1002")
                    .file(place + "/device", "0x" + gpus.id())
                    .file(place + "/class", nvidia ? "0x030200" : "0x120000");
            link("sys/bus/pci/drivers/" + driver + "/" + at.get(gpu), place);
        }
    }

    private void adapters(Machine.Adapters like) {
        List<String> names = Braces.expand(like.names());
        List<String> at = Braces.expand(like.at());
        Iterator<String> interfaces = Braces.expand(like.interfaces()).iterator();
        for (int adapter = 0; adapter < names.size(); adapter++) {
            String folder = "sys/class/infiniband/" + names.get(adapter);
            boolean shares =
                    machine.switches() && like.equals(machine.adapters().get(0));
            boolean known = places.containsKey(at.get(adapter));
            String place = pci(at.get(adapter), like.pcie(), shares ? adapter : -1, 0);
            if (!known) {
                node.link(place + "/driver", "drivers/" + requireNonNullElse(like.driver(), "mlx5_core"));
            }
            link(folder + "/device", place);
            node.file(folder + "/node_type", requireNonNullElse(like.nodeType(), "1: CA"))
                    .file(folder + "/node_guid", "0200:0000:%04x:%04x".formatted(number, places.size()));
            Optional.ofNullable(like.chip()).ifPresent(chip -> node.file(folder + "/hca_type", chip));
            Optional.ofNullable(like.board()).ifPresent(board -> node.file(folder + "/board_id", board));
            for (String port : Braces.expand(requireNonNullElse(like.ports(), "1"))) {
                port(folder + "/ports/" + port, like, like.down());
                if (interfaces.hasNext()) {
                    netdev(interfaces.next(), like, folder, Integer.parseInt(port));
                }
            }
            Braces.expand(like.deadPorts()).forEach(port -> port(folder + "/ports/" + port, like, true));
        }
    }

    private void port(String folder, Machine.Adapters like, boolean down) {
        node.file(folder + "/state", down ? "1: DOWN" : "4: ACTIVE")
                .file(folder + "/link_layer", like.layer())
                .file(folder + "/rate", down ? "40 Gb/sec (4X QDR)" : requireNonNull(like.rate()))
                .file(folder + "/sm_lid", like.layer().equals("InfiniBand") ? "0x1" : "0x0");
        if ("efa".equals(like.driver())) {
            Stream.of("tx_bytes", "rx_bytes").forEach(counter -> node.file(folder + "/hw_counters/" + counter, "4096"));
        } else if (requireNonNullElse(like.counters(), true)) {
            Stream.of("port_xmit_data", "port_rcv_data")
                    .forEach(counter -> node.file(folder + "/counters/" + counter, "0"));
        }
    }

    /** On Ethernet a port has a link-local GID and one for each address, each in both versions of RoCE. */
    private void netdev(String name, Machine.Adapters like, String adapter, int port) {
        boolean ethernet = like.layer().equals("Ethernet");
        if (!like.down() && requireNonNullElse(like.addressed(), true)) {
            addresses.putIfAbsent(name, "10.1." + addresses.size() + "." + number);
        }
        node.withInterface(name, null)
                .file("sys/class/net/" + name + "/type", ethernet ? "1" : "32")
                .file("sys/class/net/" + name + "/dev_port", Integer.toString(port - 1))
                .file(adapter + "/device/net/" + name + "/ifindex", "2");
        String folder = adapter + "/ports/" + port;
        for (int index = 0; ethernet && index < (addresses.containsKey(name) ? 4 : 2); index++) {
            node.file(
                            folder + "/gids/" + index,
                            index < 2
                                    ? "fe80:0000:0000:0000:0200:00ff:fe00:0001"
                                    : "0000:0000:0000:0000:0000:ffff:0a01:0101")
                    .file(folder + "/gid_attrs/types/" + index, index % 2 == 0 ? "IB/RoCE v1" : "RoCE v2")
                    .file(folder + "/gid_attrs/ndevs/" + index, name);
        }
    }

    /** Makes a PCI function below its bridges, or below a port of a numbered switch, and returns its folder. */
    private String pci(String address, @Nullable String link, int ofSwitch, int portOfSwitch) {
        return places.computeIfAbsent(address, first -> {
            List<String> route = new ArrayList<>();
            if (ofSwitch >= 0) {
                route.addAll(Braces.expand(
                        "0000:e%1$d:01.0 0000:f%1$d:00.0 0000:f%1$d:1%2$d.0".formatted(ofSwitch, portOfSwitch)));
            } else if (machine.guest() == null) {
                route.add(address.replaceFirst(":(..):.*", ":00:$1.0"));
            }
            route.add(address);
            String place = "sys/devices/pci" + route.get(0).replaceFirst(":[^:]*$", "");
            for (String step : route) {
                place += "/" + step;
                node.file(place + "/numa_node", "0");
                for (String end : link == null ? List.<String>of() : List.of("max", "current")) {
                    node.file(
                                    place + "/" + end + "_link_speed",
                                    Double.parseDouble(requireNonNull(link).replaceFirst(" .*", "")) + " GT/s PCIe")
                            .file(place + "/" + end + "_link_width", link.replaceFirst(".*x", ""));
                }
            }
            if (machine.iommu() != null) {
                node.file(place + "/iommu_group/type", "DMA").link(place + "/iommu", machine.iommu());
            }
            link("sys/bus/pci/devices/" + address, place);
            return place;
        });
    }

    /** Each interface has a subnet of its own. */
    private void routes() {
        String ways = addresses.entrySet().stream()
                .map(entry -> "route:%s*) echo \"$4 dev %s\" ;;"
                        .formatted(entry.getValue().replaceFirst("\\d+$", ""), entry.getKey()))
                .collect(joining("\n"));
        String list = addresses.entrySet().stream()
                .map(entry -> entry.getKey() + " " + entry.getValue())
                .collect(joining(" "));
        node.program("bin/getent", "echo 10.0.0.99")
                .program(
                        "bin/ip",
                        "case $2:$4 in\n" + ways
                                + "\nroute:*) echo \"$4 dev eth0\" ;;\n*) printf '2: %s inet %s/24\\n' " + list
                                + " ;;\nesac");
    }

    private void link(String path, String target) {
        node.link(path, node.root().resolve(target).toString());
    }
}
