package dev.fabricbench.bench.results;

import org.jspecify.annotations.Nullable;

/**
 * A route that a library's log says it chose.
 *
 * @param library {@code ucx}, {@code libfabric}, {@code nccl}, {@code openmpi} or {@code verbs}
 * @param name as the log spells it: {@code rc_mlx5}, {@code tcp}, {@code efa}, {@code Socket}
 * @param device without its port: {@code mlx5_0}, {@code ib0}; null if the log names none
 */
public record Transport(
        String library, String name, Kind kind, @Nullable String device) {

    /** What carries the bytes. */
    public enum Kind implements Labelled {
        RDMA,
        TCP,
        /** NVLink between nodes, which goes round the network. */
        NVLINK,
        /** Shared memory and copies within a node. */
        LOCAL,
        /** The name does not tell, as with a provider that wraps another library. */
        UNKNOWN
    }

    @Override
    public String toString() {
        return device == null ? name : name + "/" + device;
    }
}
