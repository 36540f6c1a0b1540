package dev.fabricbench.bench.fabric;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.fabricbench.bench.fabric.LeftOutPort.Reason;
import dev.fabricbench.bench.settings.FabricSettings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells a node's rails from its other RDMA ports, by what an ordinary user can read. */
final class RailSelector {
    /** The ConnectX-7 on the baseboards of HGX B200 and B300. */
    private static final Set<String> NVSWITCH_BOARDS = Set.of("MT_0000001121", "NVD0000000079");

    private final ProbeOutput node;
    private final List<RdmaPort> all;
    private final List<NetworkInterface> interfaces;
    private final List<PciDevice> gpus;
    private final List<RdmaPort> rails;
    private final List<LeftOutPort> leftOut = new ArrayList<>();

    RailSelector(ProbeOutput node, List<RdmaPort> ports, List<NetworkInterface> interfaces, List<PciDevice> gpus) {
        this.node = node;
        this.all = ports;
        this.interfaces = interfaces;
        this.gpus = gpus;
        this.rails = new ArrayList<>(ports);
    }

    /** Chooses once. Devices that the user has named are taken whatever they are. */
    Fabric select(FabricSettings settings) {
        List<String> named = settings.devices();
        if (named.isEmpty()) {
            leaveOutWhatIsNeverARail();
            if (!followNccl()) {
                leaveOut(Reason.VIRTUAL_FUNCTION, this::standsBesideItsPhysicalFunction);
                if (!rails.isEmpty()) {
                    keepOneNetwork();
                }
            }
        } else {
            leaveOut(Reason.NOT_NAMED, port -> named.stream().noneMatch(port::isNamed));
            leaveOut(Reason.NO_INTERFACE, port -> carriesNoData(port) && !named.contains(port.withNumber()));
        }
        return Fabric.of(rails, leftOut, interfaces, settings);
    }

    private void leaveOutWhatIsNeverARail() {
        leaveOut(Reason.NVSWITCH, this::managesNvSwitch);
        leaveOut(Reason.MANAGEMENT, port -> port.adapter().name().startsWith("smi"));
        leaveOut(Reason.NO_INTERFACE, this::carriesNoData);
        leaveOut(Reason.FRONT_END, this::isAzureFrontEnd);
        leaveOut(
                Reason.IWARP,
                port -> port.kind() == RdmaPort.Kind.ROCE
                        && ofAdapter(port, "node_type").orElse("").endsWith("RNIC"));
        List<String> openable = node.under("can_open").names();
        leaveOut(
                Reason.NOT_GIVEN,
                port -> !openable.isEmpty() && !openable.contains(port.adapter().name()));
    }

    /** Returns whether that settles it. A value that fits no port was meant for other nodes, and EFA ignores it. */
    private boolean followNccl() {
        Optional<NcclDeviceFilter> site = node.text("nccl/NCCL_IB_HCA")
                .map(NcclDeviceFilter::parse)
                .filter(filter -> rails.stream().anyMatch(filter::admits))
                .filter(filter -> rails.stream().noneMatch(port -> port.kind() == RdmaPort.Kind.EFA));
        site.ifPresent(filter -> leaveOut(Reason.NOT_FOR_NCCL, port -> !filter.admits(port)));
        return site.filter(filter -> filter.listsAdapters(rails)).isPresent();
    }

    private void keepOneNetwork() {

        PortGroup fabric = PortGroup.fabricAmong(rails);
        boolean roce = fabric.kind() == RdmaPort.Kind.ROCE;
        leaveOut(Reason.OTHER_LINK_LAYER, port -> port.kind() != fabric.kind());
        leaveOut(Reason.UNCABLED, port -> roce && fabric.isUncabled() && !port.active());
        // Once every GPU has its rail, a like port on another card is for storage.
        boolean complete = gpus.size() > 1 && fabric.ports().size() >= gpus.size();
        leaveOut(
                Reason.OTHER_ADAPTER,
                port -> fabric.kind() != RdmaPort.Kind.EFA
                        && !fabric.ports().contains(port)
                        && (complete || !fabric.resembles(port)));
        boolean spare = gpus.size() > 1
                && rails.stream().filter(port -> !carriesDefaultRoute(port)).count() >= gpus.size();
        leaveOut(Reason.FRONT_END, port -> roce && carriesDefaultRoute(port) && (spare || isSlower(port, fabric)));
        leaveOutSmallSubnets(fabric);
        if (gpus.size() > 1 && fabric.kind() != RdmaPort.Kind.EFA) {
            leaveOutAwayFromGpus();
            leaveOutSlowerSurplus(fabric);
        }
    }

    /** It must hold with a GPU or an adapter missing too, or a broken node would have more rails than the sound ones. */
    private void leaveOutAwayFromGpus() {
        long beside = rails.stream().filter(this::sharesSwitchWithGpu).count();
        if (beside >= gpus.size() - 1 && 2 * beside > rails.size()) {
            leaveOut(Reason.AWAY_FROM_GPUS, port -> !sharesSwitchWithGpu(port));
        }
    }

    private boolean sharesSwitchWithGpu(RdmaPort port) {
        List<String> route = port.adapter().pci().route();
        return route.size() > 1 && gpus.stream().anyMatch(gpu -> gpu.route().contains(route.get(0)));
    }

    /** One port for each GPU stays, so a rail that is slow or down as well is still seen. */
    private void leaveOutSlowerSurplus(PortGroup fabric) {
        int surplus = rails.size() - gpus.size();
        List<RdmaPort> slower =
                rails.stream().filter(port -> isSlower(port, fabric)).toList();
        Map<Optional<Double>, Long> alike = slower.stream().collect(groupingBy(RdmaPort::linkRate, counting()));
        List<RdmaPort> lesser = Stream.concat(
                        slower.stream()
                                .sorted(Comparator.<RdmaPort>comparingLong(
                                                port -> alike.getOrDefault(port.linkRate(), 0L))
                                        .thenComparing(port -> port.linkRate().orElseThrow())
                                        .reversed()),
                        rails.stream().filter(port -> !port.active()))
                .toList();
        if (!slower.isEmpty() && surplus > 0 && surplus < gpus.size() && lesser.size() >= surplus) {
            leaveOut(Reason.SLOWER_SURPLUS, lesser.subList(0, surplus)::contains);
        }
    }

    /** Rails can be subnets of their own, but then of like sizes. */
    private void leaveOutSmallSubnets(PortGroup fabric) {
        Map<String, Long> sizes = rails.stream()
                .flatMap(port -> subnetManager(port).stream())
                .collect(groupingBy(Function.identity(), counting()));
        long largest = sizes.values().stream().max(Comparator.naturalOrder()).orElse(0L);
        leaveOut(
                Reason.OTHER_SUBNET,
                port -> subnetManager(port)
                        .map(sizes::get)
                        .filter(size -> 2 * size < largest || (size < largest && isSlowSubnet(port, fabric)))
                        .isPresent());
    }

    private boolean isSlowSubnet(RdmaPort member, PortGroup fabric) {
        return rails.stream()
                .filter(port -> subnetManager(port).equals(subnetManager(member)))
                .allMatch(port -> isSlower(port, fabric));
    }

    private static boolean isSlower(RdmaPort port, PortGroup fabric) {
        return port.active()
                && port.linkRate().filter(rate -> rate < fabric.rate()).isPresent();
    }

    /** Both lead to one cable. Some sites give the address to the virtual function, which is then the one to use. */
    private boolean standsBesideItsPhysicalFunction(RdmaPort port) {
        return ofAdapter(port, "device/physfn")
                .filter(address -> rails.stream()
                        .anyMatch(physical -> !physical.equals(port)
                                && physical.adapter().pci().address().equals(Optional.of(address))
                                && (physical.preferredGid().isPresent()
                                        || port.preferredGid().isEmpty())))
                .isPresent();
    }

    /** Two subnets often have their managers at the same LID, but then may differ in their prefix. */
    private Optional<String> subnetManager(RdmaPort port) {
        String prefix = node.text(port.folder() + "/gids/0").orElse("").replaceFirst("(?::\\w+){4}$", "");
        return node.text(port.folder() + "/sm_lid")
                .filter(lid -> port.active() && !lid.matches("0x0+|0"))
                .map(prefix::concat);
    }

    /** Only some functions of the card carry the mark, and only root can read it. */
    private boolean managesNvSwitch(RdmaPort port) {
        return port.adapter().board().filter(NVSWITCH_BOARDS::contains).isPresent()
                || all.stream()
                        .anyMatch(other ->
                                other.adapter().card().equals(port.adapter().card())
                                        && ofAdapter(other, "manages_nvswitch").isPresent());
    }

    /** A four-plane ConnectX-8 shows twelve ports, of which four have an interface. */
    private boolean carriesNoData(RdmaPort port) {
        return port.kind() == RdmaPort.Kind.ROCE
                && port.adapter().portCount() > 2
                && port.interfaces().isEmpty()
                && all.stream()
                        .anyMatch(other -> other.adapter().equals(port.adapter())
                                && !other.interfaces().isEmpty());
    }

    /** Accelerated networking has verbs too. Mellanox's port names the interface beneath, and MANA's the one above. */
    private boolean isAzureFrontEnd(RdmaPort port) {
        return port.kind() == RdmaPort.Kind.ROCE
                && (port.adapter().driver().startsWith("mana")
                        || interfaces.stream()
                                .filter(net -> net.driver().equals("hv_netvsc"))
                                .anyMatch(net -> net.runsOn(port)));
    }

    private boolean carriesDefaultRoute(RdmaPort port) {
        return interfaces.stream()
                .anyMatch(net -> node.text("default_route").equals(Optional.of(net.name())) && net.runsOn(port));
    }

    private Optional<String> ofAdapter(RdmaPort port, String file) {
        return node.text("class/infiniband/" + port.adapter().name() + "/" + file);
    }

    private void leaveOut(Reason reason, Predicate<RdmaPort> applies) {
        List<RdmaPort> ports = rails.stream().filter(applies).toList();
        ports.forEach(port -> leftOut.add(new LeftOutPort(port, reason)));
        rails.removeAll(ports);
    }
}
