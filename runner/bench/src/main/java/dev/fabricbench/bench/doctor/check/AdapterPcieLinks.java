package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.PciDevice;
import dev.fabricbench.bench.fabric.PciLink;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Unit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An adapter whose PCIe link has lost lanes or speed stays active at its full rate, and cannot be fed. */
final class AdapterPcieLinks implements Check {
    static final String FIX =
            "Power the node off and on. If that does not help, reseat the card and its riser; on a cloud, replace the node.";

    @Override
    public String subject() {
        return "the adapters' PCIe links";
    }

    @Override
    public void examine(ClusterFacts cluster, CheckResults results) {

        for (HostFacts node : results.withRdma(cluster)) {
            for (RdmaPort port : node.ports().stream().filter(RdmaPort::active).toList()) {
                List<PciDevice.Hop> hops = port.adapter().pci().hops();
                if (hops.isEmpty() || hops.get(0).current().isEmpty()) {
                    results.skip(node, "an adapter's PCIe link is hidden, as a virtual function's is");
                } else {
                    Stream.of(degraded(node, port, hops.get(0)), slowSlot(port, hops.get(0)), degradedAbove(hops))
                            .flatMap(Optional::stream)
                            .findFirst()
                            .ifPresent(
                                    finding -> results.add(node, port.adapter().name(), finding));
                }
            }
        }
    }

    private static Optional<Finding> degraded(HostFacts node, RdmaPort port, PciDevice.Hop link) {
        PciLink current = link.current().orElseThrow();
        double needed = Math.min(
                link.possible().capacity(),
                node.ports().stream()
                        .filter(other -> other.active()
                                && other.adapter().card().equals(port.adapter().card()))
                        .mapToDouble(other -> other.rate().orElse(0.0))
                        .sum());
        boolean starves = current.capacity() < needed;
        // Without the slot's figures, a card may just be newer than its server.
        if (!link.isDegraded() || (!starves && link.slot().isEmpty())) {
            return Optional.empty();
        }
        return Optional.of((starves
                        ? Finding.error(
                                "pcie-link-degraded",
                                "The adapter's PCIe link has lost lanes or speed, and cannot fill the port.",
                                FIX)
                        : Finding.warning(
                                "pcie-link-degraded", "The adapter's PCIe link has lost lanes or speed.", FIX))
                .comparing(link.possible().toString(), current.toString()));
    }

    private static Optional<Finding> slowSlot(RdmaPort port, PciDevice.Hop link) {
        double limit = link.possible().capacity();
        return port.linkRate()
                .filter(rate -> limit < rate && limit < link.own().capacity())
                .map(rate -> Finding.warning(
                                "pcie-slot-slow",
                                "The adapter's slot carries only " + new Quantity(limit, Unit.BYTES_PER_SECOND)
                                        + " of the link's " + new Quantity(rate, Unit.BYTES_PER_SECOND) + ".",
                                "Move the card to a wider or faster slot, or check the slot's bifurcation in the firmware's set-up.")
                        .comparing(link.own().toString(), link.possible().toString()));
    }

    private static Optional<Finding> degradedAbove(List<PciDevice.Hop> hops) {
        return hops.stream()
                .skip(1)
                .filter(hop -> hop.slot().isPresent() && hop.isDegraded())
                .findFirst()
                .map(hop -> Finding.warning(
                                "pcie-link-degraded",
                                "The link of the PCIe switch above the adapter has lost lanes or speed.",
                                FIX)
                        .comparing(
                                hop.possible().toString(),
                                hop.current().orElseThrow().toString()));
    }
}
