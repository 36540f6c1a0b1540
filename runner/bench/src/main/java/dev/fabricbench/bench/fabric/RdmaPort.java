package dev.fabricbench.bench.fabric;

import dev.fabricbench.bench.results.Quantity;
import java.util.List;
import java.util.Optional;

/**
 * One port of an RDMA adapter.
 *
 * @param name the adapter's, such as {@code mlx5_ib0}
 * @param state as sysfs spells it: {@code ACTIVE}, {@code DOWN}, {@code INIT}
 * @param interfaces the IP interfaces that share the port
 */
public record RdmaPort(
        String name, int number, Kind kind, String driver, String state, Optional<Double> rate, List<String> interfaces)
        implements Device {
    /** What EFA's driver reports for every adapter when it does not know the rate. */
    private static final double EFA_PLACEHOLDER_RATE = 100e9 / 8;

    /** The kinds of port, from the most to the least likely to be a node's fabric. */
    public enum Kind {
        INFINIBAND,
        EFA,
        ROCE,
        SOFTWARE
    }

    static RdmaPort read(String name, int number, ProbeOutput adapter, ProbeOutput interfaces) {
        ProbeOutput port = adapter.under("ports/" + number);
        String driver = adapter.text("device/driver").orElse("");
        Kind kind = kind(adapter, port, driver);
        Optional<Double> rate = port.text("rate")
                .flatMap(text -> Quantity.parse(text.replaceFirst(" *\\(.*", "")))
                .map(Quantity::value)
                .filter(value -> kind != Kind.SOFTWARE && !(kind == Kind.EFA && value == EFA_PLACEHOLDER_RATE));
        List<String> sharing = adapter.text("parent")
                .or(() -> port.text("gid_attrs/ndevs/0"))
                .map(List::of)
                .orElseGet(() -> adapter.under("device/net").names().stream()
                        .filter(net -> interfaces.number(net + "/dev_port").orElse(0L) == number - 1)
                        .toList());
        String state = port.text("state").orElse("UNKNOWN").replaceFirst("^\\d+: ", "");
        return new RdmaPort(name, number, kind, driver, state, rate, sharing);
    }

    private static Kind kind(ProbeOutput adapter, ProbeOutput port, String driver) {
        if (adapter.has("parent")) {
            return Kind.SOFTWARE;
        }
        if (driver.equals("efa")) {
            return Kind.EFA;
        }
        return port.text("link_layer").orElse("").equals("InfiniBand") ? Kind.INFINIBAND : Kind.ROCE;
    }

    public boolean active() {
        return state.equals("ACTIVE");
    }

    public boolean mellanox() {
        return driver.startsWith("mlx5");
    }

    /** Whether its byte counters include its interfaces' traffic. On Ethernet, mlx5 counts only RDMA. */
    public boolean countsIpTraffic() {
        return kind == Kind.INFINIBAND || (kind == Kind.ROCE && !mellanox());
    }

    /** As UCX and NCCL name it: {@code mlx5_ib0:1}. */
    public String withNumber() {
        return name + ":" + number;
    }
}
