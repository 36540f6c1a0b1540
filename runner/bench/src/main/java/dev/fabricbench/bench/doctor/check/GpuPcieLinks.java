package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.PciDevice;
import dev.fabricbench.bench.fabric.PciLink;
import dev.fabricbench.bench.results.Finding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A GPU slows its PCIe link to save power, so a narrow or slow link is sure to be a fault only beside its like. */
final class GpuPcieLinks implements Check {
    private static final double IDLE_SPEED = 2.5;

    @Override
    public String subject() {
        return "the GPUs' PCIe links";
    }

    @Override
    public void examine(ClusterFacts cluster, CheckResults results) {

        Map<Optional<String>, List<PciLink>> byModel = new HashMap<>();
        cluster.nodes().stream()
                .flatMap(node -> node.hardware().gpuDevices().stream())
                .forEach(gpu -> gpu.link()
                        .flatMap(PciDevice.Hop::current)
                        .ifPresent(link -> byModel.computeIfAbsent(gpu.id(), first -> new ArrayList<>())
                                .add(link)));
        for (HostFacts node : results.withGpus(cluster.nodes())) {
            for (PciDevice gpu : node.hardware().gpuDevices()) {
                gpu.link()
                        .filter(link -> link.current().isPresent())
                        .ifPresentOrElse(
                                link -> examine(
                                                link,
                                                byModel.getOrDefault(gpu.id(), List.of()),
                                                isAwake(node, gpu, link))
                                        .ifPresent(finding -> results.add(
                                                node,
                                                gpu.address().orElse("GPU"),
                                                finding.comparing(
                                                        link.possible().toString(),
                                                        link.current()
                                                                .orElseThrow()
                                                                .toString()))),
                                () -> results.skip(node, "a GPU's PCIe link is hidden"));
            }
        }
    }

    private static Optional<Finding> examine(PciDevice.Hop link, List<PciLink> ofItsLike, boolean awake) {
        PciLink current = link.current().orElseThrow();
        boolean narrow = current.lanes() < link.possible().lanes();
        if (narrow && ofItsLike.stream().anyMatch(other -> other.lanes() > current.lanes())) {
            return Optional.of(Finding.error(
                    "pcie-link-degraded",
                    "The GPU's PCIe link has fewer lanes than the other GPUs'.",
                    AdapterPcieLinks.FIX));
        }
        // Grace's GPUs have a single lane, since their data takes NVLink.
        boolean inKnownSlot = link.slot().isPresent() && current.lanes() > 1;
        boolean slow = awake
                && current.gigatransfers() < link.possible().gigatransfers()
                && (inKnownSlot
                        || ofItsLike.stream().anyMatch(other -> other.gigatransfers() > current.gigatransfers()));
        return Optional.of(Finding.warning(
                        "pcie-link-degraded",
                        "The GPU's PCIe link is narrower or slower than its slot, as it can also be to save power.",
                        "Look again while the GPU is at work. " + AdapterPcieLinks.FIX))
                .filter(any -> slow || (narrow && inKnownSlot));
    }

    /** P0 to P2 are the states in which a GPU computes. */
    private static boolean isAwake(HostFacts node, PciDevice gpu, PciDevice.Hop link) {
        return gpu.address()
                .flatMap(address -> node.facts().text("gpu/" + address + "/pstate"))
                .map(state -> state.matches("P[012]"))
                .orElse(link.current().orElseThrow().gigatransfers() > IDLE_SPEED);
    }
}
