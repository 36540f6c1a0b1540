package dev.fabricbench.bench.fabric;

import dev.fabricbench.bench.results.PortRecord;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One port of an RDMA adapter.
 *
 * @param guid by which an InfiniBand switch knows the port, spelt like the adapter's
 * @param state as sysfs spells it: {@code ACTIVE}, {@code DOWN}, {@code INIT}
 * @param linkRate the bytes a second by which the link is sold, and which its switch shows
 * @param rate the bytes a second that it can carry, after line coding and through the adapter's PCIe link
 * @param interfaces the IP interfaces that share the port
 * @param gids empty but on Ethernet
 */
public record RdmaPort(
        Adapter adapter,
        int number,
        Kind kind,
        Optional<String> guid,
        String state,
        Optional<Double> linkRate,
        Optional<Double> rate,
        List<String> interfaces,
        List<Gid> gids,
        Optional<Bond> bond)
        implements Device {
    public enum Kind {
        INFINIBAND("InfiniBand"),
        OMNI_PATH("Omni-Path"),
        EFA("EFA"),
        ROCE("Ethernet"),
        SOFTWARE("Ethernet");

        private final String linkLayer;

        Kind(String linkLayer) {
            this.linkLayer = linkLayer;
        }

        public String linkLayer() {
            return linkLayer;
        }

        /** Whether a port has its addresses and its MTU from an Ethernet interface. */
        public boolean onEthernet() {
            return this == ROCE || this == SOFTWARE;
        }
    }

    /** Tells it from every other port of its host: the adapter's name, with the number if that has several. */
    @Override
    public String name() {
        return adapter.portCount() > 1 ? withNumber() : adapter.name();
    }

    /** As UCX and NCCL name it: {@code mlx5_ib0:1}. */
    public String withNumber() {
        return adapter.name() + ":" + number;
    }

    /** Whether this is its name or its adapter's. */
    @Override
    public boolean isNamed(String name) {
        return adapter.name().equals(name) || withNumber().equals(name);
    }

    /** Its folder, below the top of sysfs. */
    public String folder() {
        return "class/infiniband/" + adapter.name() + "/ports/" + number;
    }

    public boolean active() {
        return state.equals("ACTIVE");
    }

    public boolean mellanox() {
        return adapter.driver().startsWith("mlx5");
    }

    /** Whether its byte counters include its interfaces' traffic. On Ethernet, they count only RDMA. */
    public boolean countsIpTraffic() {
        return kind == Kind.INFINIBAND || kind == Kind.OMNI_PATH;
    }

    /** As the results describe it. */
    public PortRecord describe() {
        return new PortRecord(
                name(),
                kind.linkLayer(),
                state,
                adapter.model(),
                adapter.board().orElse(null),
                adapter.guid().orElse(null),
                guid.orElse(null),
                adapter.pci().address().orElse(null),
                adapter.firmware().orElse(null),
                adapter.pci().numaNode().orElse(null),
                linkRate.orElse(null),
                rate.orElse(null));
    }

    /** The GID that the libraries choose unasked: of version 2, and of an IPv4 address if there is one. */
    public Optional<Gid> preferredGid() {
        return gids.stream().filter(Gid::routable).min(Comparator.comparing(gid -> !gid.ipv4()));
    }
}
