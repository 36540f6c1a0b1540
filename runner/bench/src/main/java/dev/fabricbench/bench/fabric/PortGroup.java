package dev.fabricbench.bench.fabric;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** The ports of a node that are of one kind and on one model of card, and so most likely on one network. */
record PortGroup(List<RdmaPort> ports) {
    /** So many cards of a kind are built in for a fabric, and for nothing else. */
    private static final int MANY = 4;

    /** A port that is down tells no rate. */
    private static final double USUAL_RATE = 100e9 / 8;

    /** The group that is most likely the fabric. There must be a port. */
    static PortGroup fabricAmong(List<RdmaPort> ports) {
        List<PortGroup> groups = ports.stream()
                .collect(groupingBy(
                        port -> List.of(
                                port.kind(),
                                port.adapter().model(),
                                // Broadcom's driver has one name for all its chips.
                                port.adapter().pci().id(),
                                port.adapter().board()),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .stream()
                .map(PortGroup::new)
                .toList();
        Optional<PortGroup> switched = best(groups, RdmaPort.Kind.INFINIBAND, RdmaPort.Kind.OMNI_PATH);
        Optional<PortGroup> roce = best(groups, RdmaPort.Kind.ROCE);
        return best(groups, RdmaPort.Kind.EFA)
                .or(() -> switched.filter(
                        own -> roce.filter(other -> other.dwarfs(own)).isEmpty()))
                .or(() -> roce)
                .orElse(groups.get(0));
    }

    /** A fabric that is down as a whole stays the fabric, or the storage network would be measured in its place. */
    private static Optional<PortGroup> best(List<PortGroup> groups, RdmaPort.Kind... kinds) {
        return groups.stream()
                .filter(group -> List.of(kinds).contains(group.kind()))
                .max(Comparator.comparing((PortGroup group) -> !group.isUncabled() || group.isAddressed())
                        .thenComparingDouble(PortGroup::bandwidth));
    }

    RdmaPort.Kind kind() {
        return ports.get(0).kind();
    }

    /** Whether no port has a link, on cards too few to be a fabric for certain. */
    boolean isUncabled() {
        return ports.stream().allMatch(port -> port.state().equals("DOWN"))
                && ports.stream().map(port -> port.adapter().card()).distinct().count() < MANY;
    }

    /** An Ethernet port that was given an address is meant to have a link. */
    private boolean isAddressed() {
        return ports.stream().anyMatch(port -> port.preferredGid().isPresent());
    }

    /** The bytes a second of its fastest link. */
    double rate() {
        return ports.stream()
                .filter(port -> !port.state().equals("DOWN"))
                .flatMap(port -> port.linkRate().stream())
                .max(Comparator.naturalOrder())
                .orElse(USUAL_RATE);
    }

    /** Whether a port on another card could stand in this group, as one that replaced a broken card does. */
    boolean resembles(RdmaPort port) {
        return port.kind() == kind()
                && port.adapter().model().equals(ports.get(0).adapter().model())
                && port.active()
                && port.linkRate().orElse(USUAL_RATE) == rate();
    }

    /** As if it were sound, so that a fault does not change which group is the fabric. */
    private double bandwidth() {
        return ports.size() * rate();
    }

    /** Most nodes with InfiniBand have RoCE adapters too, so it takes much to show that those are the fabric. */
    private boolean dwarfs(PortGroup other) {
        return !isUncabled()
                && ports.size() >= MANY
                && ports.size() > other.ports.size()
                && rate() >= other.rate()
                && bandwidth() > 2 * other.bandwidth();
    }
}
