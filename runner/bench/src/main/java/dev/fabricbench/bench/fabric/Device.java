package dev.fabricbench.bench.fabric;

import java.util.Optional;

/** What a path runs on: a network interface for TCP, an adapter's port for RDMA. */
public sealed interface Device permits NetworkInterface, RdmaPort {
    String name();

    /** The link's rate in bytes a second, if it is known. */
    Optional<Double> rate();
}
