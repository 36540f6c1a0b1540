package dev.fabricbench.bench.fabric;

import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Transport;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns two readings of a node's counters into the bytes on each device, with no byte counted twice. */
public final class TrafficMeter {
    /** InfiniBand's data counters count words. */
    private static final int WORD = 4;

    /** A port also counts the headers of IPoIB: those of its own packets, and of the segments that it makes. */
    private static final int IPOIB_PACKET_HEADERS = 80;

    private static final double IPOIB_SEGMENT_HEADERS = 1.1;
    private static final double SWITCHDEV_DOUBT = 0.1;
    private static final int ROCE_HEADERS = 120;
    private static final int LARGEST_RDMA_PACKET = 4096;

    private final Hardware hardware;
    private final CounterSnapshot before;
    private final CounterSnapshot after;

    /** The names of the counters for one direction. */
    private enum Direction {
        SENT("tx", "port_xmit_data", "sent", "Out", List.of("send_bytes", "rdma_write_bytes", "rdma_read_resp_bytes")),
        RECEIVED(
                "rx", "port_rcv_data", "rcvd", "In", List.of("recv_bytes", "rdma_write_recv_bytes", "rdma_read_bytes"));

        private final String prefix;
        private final String words;
        private final String softwarePrefix;
        private final String irdmaWord;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<String> efaOperations;

        Direction(String prefix, String words, String softwarePrefix, String irdmaWord, List<String> efaOperations) {
            this.prefix = prefix;
            this.words = words;
            this.softwarePrefix = softwarePrefix;
            this.irdmaWord = irdmaWord;
            this.efaOperations = efaOperations;
        }
    }

    public TrafficMeter(Hardware hardware, CounterSnapshot before, CounterSnapshot after) {
        this.hardware = hardware;
        this.before = before;
        this.after = after;
    }

    /** One entry for each device whose counters could be read. */
    public List<Evidence.Traffic> traffic(String host) {

        return Stream.<Device>concat(hardware.ports().stream(), hardware.interfaces().stream())
                .flatMap(device -> traffic(host, device).stream())
                .toList();
    }

    Optional<Evidence.Traffic> traffic(String host, Device device) {
        Transport.Kind kind = device instanceof RdmaPort ? Transport.Kind.RDMA : Transport.Kind.TCP;
        return bytes(device, Direction.SENT)
                .flatMap(sent -> bytes(device, Direction.RECEIVED)
                        .map(received -> new Evidence.Traffic(host, device.name(), kind, sent, received)));
    }

    private Optional<Long> bytes(Device device, Direction direction) {
        return (device instanceof RdmaPort port ? verbsBytes(port, direction) : ipBytes(device.name(), direction))
                .map(bytes -> Math.max(0, bytes));
    }

    /** Leaves out what belongs to an interface on top of this one, and what it has counted of RDMA. */
    private Optional<Long> ipBytes(String name, Direction direction) {
        // Such an adapter also counts every segment's header, and that surplus would pass for a second route.
        if (hardware.accelerates(name)) {
            return Optional.of(0L);
        }
        long above = hardware.interfaces().stream()
                .filter(upper -> upper.lower().contains(name))
                .mapToLong(upper -> statistic(upper.name(), direction, "bytes").orElse(0L))
                .sum();
        long verbs = hardware.ports().stream()
                .filter(port -> port.interfaces().contains(name) && countsVerbs(name, port, direction))
                .mapToLong(port -> verbsBytes(port, direction).orElse(0L))
                .sum();
        return statistic(name, direction, "bytes").map(bytes -> bytes - above - verbs);
    }

    private Optional<Long> verbsBytes(RdmaPort port, Direction direction) {
        Optional<Long> portBytes =
                moved(folder(port) + "counters/" + direction.words).map(words -> words * WORD);
        Optional<Long> driverBytes = driverCounter(port, direction.prefix + "_bytes");
        return switch (port.kind()) {
            case INFINIBAND, OMNI_PATH, ROCE ->
                portBytes
                        .filter(bytes -> bytes > 0)
                        .or(() -> driverBytes)
                        .or(() -> makersBytes(port, direction))
                        .or(() -> portBytes)
                        .map(bytes -> port.countsIpTraffic() ? bytes - ipOnTheWire(port, direction) : bytes);
            case EFA ->
                driverBytes.map(bytes -> Math.max(
                        bytes,
                        direction.efaOperations.stream()
                                .mapToLong(name -> driverCounter(port, name).orElse(0L))
                                .sum()));
            case SOFTWARE -> softwareBytes(port, direction);
        };
    }

    /** The counters of Intel's irdma, of AMD's ionic, of Alibaba's erdma, and of mlx5 in a network namespace. */
    private Optional<Long> makersBytes(RdmaPort port, Direction direction) {
        return Stream.of("ip4", "ip6")
                .flatMap(family -> driverCounter(port, family + direction.irdmaWord + "Octets").stream())
                .reduce(Long::sum)
                .or(() -> driverCounter(port, direction.prefix + "_rdma_ucast_bytes"))
                .or(() -> driverCounter(port, "hw_" + direction.prefix + "_bytes_cnt"))
                .or(() -> moved(folder(port) + "ethtool/" + direction.prefix + "_vport_rdma_unicast_bytes"));
    }

    /**
     * In switchdev mode, mlx5 gives the uplink's interface the bytes of the whole port. Sysfs does not tell the mode,
     * so an interface of a switch is taken to do so if it has counted as much as the port's verbs, and little more.
     */
    private boolean countsVerbs(String name, RdmaPort port, Direction direction) {
        if (port.kind() != RdmaPort.Kind.ROCE
                || !port.mellanox()
                || after.value("class/net/" + name + "/in_switch").isEmpty()) {
            return port.kind() == RdmaPort.Kind.SOFTWARE;
        }
        long verbs = verbsBytes(port, direction).orElse(0L);
        return Math.abs(statistic(name, direction, "bytes").orElse(0L) - verbs) <= SWITCHDEV_DOUBT * verbs;
    }

    /** Most kernels count only rxe's packets. It can claim as much of its interface's bytes as those can hold. */
    private Optional<Long> softwareBytes(RdmaPort port, Direction direction) {
        return port.interfaces().stream()
                .findFirst()
                .flatMap(hardware::findInterface)
                .flatMap(net -> {
                    int packet = Math.min(Integer.highestOneBit(net.mtu() - ROCE_HEADERS), LARGEST_RDMA_PACKET)
                            + ROCE_HEADERS;
                    return driverCounter(port, direction.softwarePrefix + "_pkts")
                            .flatMap(packets -> statistic(net.name(), direction, "bytes")
                                    .map(bytes -> Math.min(bytes, packets * packet)));
                });
    }

    private long ipOnTheWire(RdmaPort port, Direction direction) {
        return port.interfaces().stream()
                .mapToLong(name -> Math.round(IPOIB_SEGMENT_HEADERS
                                * statistic(name, direction, "bytes").orElse(0L))
                        + IPOIB_PACKET_HEADERS
                                * statistic(name, direction, "packets").orElse(0L))
                .sum();
    }

    private Optional<Long> statistic(String name, Direction direction, String unit) {
        return moved("class/net/" + name + "/statistics/" + direction.prefix + "_" + unit);
    }

    private Optional<Long> driverCounter(RdmaPort port, String name) {
        return moved(folder(port) + "hw_counters/" + name);
    }

    private static String folder(RdmaPort port) {
        return port.folder() + "/";
    }

    private Optional<Long> moved(String file) {
        return after.growthSince(before, file);
    }
}
