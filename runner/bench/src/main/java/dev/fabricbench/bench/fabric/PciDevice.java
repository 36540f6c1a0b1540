package dev.fabricbench.bench.fabric;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An adapter or a GPU as the PCI bus has it.
 *
 * @param route the addresses of the bridges from the root port down, and then its own; empty if not known
 * @param id its vendor and device, as {@code 15b3:1021}
 * @param hops its own link, and then those of the switches above it
 * @param translated whether an x86 IOMMU translates the addresses of its transfers
 */
public record PciDevice(
        List<String> route, Optional<String> id, Optional<Integer> numaNode, List<Hop> hops, boolean translated) {
    private static final Pattern ADDRESS = Pattern.compile("\\p{XDigit}{4,8}:\\p{XDigit}{2}:\\p{XDigit}{2}\\.\\d");

    /**
     * One link on the way to the processor.
     *
     * @param own the most that its lower end can do
     * @param slot the most that its upper end can do; a guest does not see that end
     * @param current what they have agreed on
     */
    public record Hop(PciLink own, Optional<PciLink> slot, Optional<PciLink> current) {
        /** The most that both ends can do. */
        public PciLink possible() {
            return slot.map(own::commonWith).orElse(own);
        }

        public boolean isDegraded() {
            return current.filter(now -> now.capacity() < possible().capacity()).isPresent();
        }

        private static Optional<Hop> read(ProbeOutput device) {
            ProbeOutput slot = device.under("..");
            Optional<PciLink> current = PciLink.read(device, "current");
            // A hypervisor's made-up slot can claim less than the link is running at.
            Optional<PciLink> slotLimit = PciLink.read(slot, "max")
                    .filter(limit -> current.filter(now -> now.commonWith(limit).equals(now))
                            .isPresent());
            return PciLink.read(device, "max").map(own -> new Hop(own, slotLimit, current));
        }
    }

    static PciDevice read(ProbeOutput files) {
        List<String> folders = List.of(files.text("place").orElse("").split("/", -1));
        List<Hop> hops = new ArrayList<>();
        // A switch is two bridges, and the link above it belongs to the upper one.
        for (ProbeOutput lower = files; PciLink.read(lower, "max").isPresent(); lower = lower.under("../..")) {
            Hop.read(lower).ifPresent(hops::add);
        }
        return new PciDevice(
                ADDRESS.matcher(folders.get(folders.size() - 1)).matches()
                        ? folders.stream().filter(ADDRESS.asMatchPredicate()).toList()
                        : List.of(),
                files.text("vendor")
                        .flatMap(vendor ->
                                files.text("device").map(device -> (vendor + ":" + device).replace("0x", ""))),
                files.number("numa_node").map(Long::intValue),
                List.copyOf(hops),
                // Grace's SMMU always translates, and GPUDirect works through it.
                files.text("iommu_group/type").orElse("").startsWith("DMA")
                        && !files.text("iommu").orElse("").contains("smmu"));
    }

    /** Such as {@code 0000:18:00.0}. */
    public Optional<String> address() {
        return route.isEmpty() ? Optional.empty() : Optional.of(route.get(route.size() - 1));
    }

    /** Its own link. */
    public Optional<Hop> link() {
        return hops.stream().findFirst();
    }
}
