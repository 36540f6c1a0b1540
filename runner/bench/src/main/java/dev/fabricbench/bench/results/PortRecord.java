package dev.fabricbench.bench.results;

import org.jspecify.annotations.Nullable;

/**
 * A rail of a host, with what a ticket must say of it.
 *
 * @param name as launches and findings have it: {@code mlx5_0}, or {@code mlx4_0:2} if the adapter has several ports
 * @param model the chip, such as {@code MT4129}
 * @param board the card's part, such as {@code MT_0000000838}
 * @param linkRate the bytes a second that the link reports
 * @param rate the bytes a second that it can carry, after line coding and through its PCIe link
 */
public record PortRecord(
        String name,
        String linkLayer,
        String state,
        String model,
        @Nullable String board,
        @Nullable String nodeGuid,
        @Nullable String portGuid,
        @Nullable String pciAddress,
        @Nullable String firmware,
        @Nullable Integer numaNode,
        @Nullable Double linkRate,
        @Nullable Double rate) {}
