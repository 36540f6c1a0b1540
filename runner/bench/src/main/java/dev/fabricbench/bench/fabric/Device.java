package dev.fabricbench.bench.fabric;

import java.util.Optional;

/** What a path runs on: a network interface for TCP, an adapter's port for RDMA. */
public sealed interface Device permits NetworkInterface, RdmaPort {
    String name();

    /** Whether a user or a library means it by this name. */
    default boolean isNamed(String name) {
        return name().equals(name);
    }

    /** The bytes a second that it can carry, if that is known. */
    Optional<Double> rate();
}
