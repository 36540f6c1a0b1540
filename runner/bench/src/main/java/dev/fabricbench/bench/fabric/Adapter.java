package dev.fabricbench.bench.fabric;

import java.util.Optional;

/**
 * An RDMA device, which is one PCI function of a card.
 *
 * @param name such as {@code mlx5_ib0}
 * @param model the chip, such as {@code MT4129}, or else its PCI id or its driver
 * @param board the card's part, such as {@code MT_0000000838}
 * @param guid as sysfs spells it: {@code a088:c203:00e3:142a}
 */
public record Adapter(
        String name,
        String driver,
        String model,
        Optional<String> board,
        Optional<String> guid,
        Optional<String> firmware,
        PciDevice pci,
        int portCount) {
    static Adapter read(String name, ProbeOutput files) {
        String driver = files.text("device/driver").orElse("");
        PciDevice pci = PciDevice.read(files.under("device"));
        return new Adapter(
                name,
                driver,
                files.text("hca_type").or(pci::id).orElse(driver),
                files.text("board_id"),
                files.text("node_guid"),
                files.text("fw_ver"),
                pci,
                files.under("ports").names().size());
    }

    /** The same for all adapters of a host that share a PCIe link, and so cannot be filled at the same time. */
    public String card() {
        return pci.address().map(address -> address.replaceFirst("\\.\\d$", "")).orElse(name);
    }
}
