package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.PciDevice;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Words;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * ACS and an IOMMU send what a GPU and an adapter exchange through the processor, which slows or stops GPUDirect. With
 * address translation services they can be set up to allow it, so both only warn.
 */
final class PeerToPeer implements Check {
    private static final Pattern REDIRECTS = Pattern.compile("(?:Req|Cmplt)Redir\\+");

    @Override
    public String subject() {
        return "ACS and the IOMMU";
    }

    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts cluster, CheckResults results) {

        for (HostFacts node : results.among(
                results.withGpus(results.withRdma(cluster)),
                node -> !node.isGuest(),
                "a guest's hypervisor has the say")) {
            Stream.concat(
                            node.hardware().gpuDevices().stream(),
                            node.ports().stream().map(port -> port.adapter().pci()))
                    .filter(PciDevice::translated)
                    .findAny()
                    .ifPresent(any -> results.add(
                            node,
                            Finding.warning(
                                            "acs-or-iommu",
                                            "The IOMMU translates the addresses of GPUs or adapters, which can slow or stop GPUDirect.",
                                            "Boot with iommu=pt, or switch the IOMMU off in the firmware's set-up.")
                                    .comparing("an iommu_group of the type identity, or none", "DMA")));
            if (!node.facts().has("acs_readable")) {
                results.skip(node, "ACS can be read only with lspci and --become");
            }
            List<String> redirecting = bridgesBetween(node)
                    .filter(bridge -> node.facts()
                            .text("acs/" + bridge)
                            .filter(REDIRECTS.asPredicate())
                            .isPresent())
                    .distinct()
                    .sorted()
                    .toList();
            if (!redirecting.isEmpty()) {
                results.add(
                        node,
                        Finding.warning(
                                        "acs-or-iommu",
                                        "ACS redirects the traffic between GPUs and adapters, which can slow or stop GPUDirect.",
                                        "Switch ACS off in the firmware's set-up, or after each boot with 'setpci -s BRIDGE ECAP_ACS+6.w=0000'.")
                                .comparing("ReqRedir- CmpltRedir-", "redirection")
                                .shownBy(List.of(node.name() + ": " + Words.names(redirecting))));
            }
        }
    }

    /** Only below a switch that both share is there a shorter way to lose. Without the routes, any bridge may be there. */
    private static Stream<String> bridgesBetween(HostFacts node) {
        List<List<String>> gpus =
                node.hardware().gpuDevices().stream().map(PciDevice::route).toList();
        List<List<String>> adapters =
                node.ports().stream().map(port -> port.adapter().pci().route()).toList();
        if (Stream.concat(gpus.stream(), adapters.stream()).anyMatch(List::isEmpty)) {
            return node.facts().under("acs").names().stream();
        }
        return gpus.stream()
                .flatMap(gpu -> adapters.stream()
                        .filter(adapter -> adapter.get(0).equals(gpu.get(0)))
                        .flatMap(adapter -> Stream.concat(gpu.stream(), adapter.stream())
                                .filter(bridge -> !gpu.contains(bridge) || !adapter.contains(bridge))));
    }
}
