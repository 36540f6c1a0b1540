package dev.fabricbench.bench.topology;

import java.util.List;
import java.util.Optional;

/** What one description of a fabric says of its leaves. */
sealed interface Cabling permits IbNetDiscover, SlurmTopology {
    /** The leaves that a host hangs on, whichever adapter that may be. */
    List<String> leaves(HostAliases host);

    /**
     * The leaf of one port, if the description tells ports apart.
     *
     * @param guids those of the adapter and of the port, as far as they are known
     */
    default Optional<String> leaf(HostAliases host, String adapter, int port, List<Long> guids) {
        return Optional.empty();
    }
}
