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
    private static final int ROCE_HEADERS = 120;
    private static final int LARGEST_RDMA_PACKET = 4096;

    private final ProbedHost probed;
    private final ProbeOutput before;
    private final ProbeOutput after;

    /** The names of the counters for one direction. */
    private enum Direction {
        SENT("tx", "port_xmit_data", "sent", List.of("send_bytes", "rdma_write_bytes", "rdma_read_resp_bytes")),
        RECEIVED("rx", "port_rcv_data", "rcvd", List.of("recv_bytes", "rdma_write_recv_bytes", "rdma_read_bytes"));

        private final String prefix;
        private final String words;
        private final String softwarePrefix;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<String> efaOperations;

        Direction(String prefix, String words, String softwarePrefix, List<String> efaOperations) {
            this.prefix = prefix;
            this.words = words;
            this.softwarePrefix = softwarePrefix;
            this.efaOperations = efaOperations;
        }
    }

    public TrafficMeter(ProbedHost probed, ProbeOutput before, ProbeOutput after) {
        this.probed = probed;
        this.before = before;
        this.after = after;
    }

    /** One entry for each device whose counters could be read. */
    public List<Evidence.Traffic> traffic() {
        Hardware hardware = probed.hardware();
        return Stream.<Device>concat(hardware.ports().stream(), hardware.interfaces().stream())
                .flatMap(device -> traffic(device).stream())
                .toList();
    }

    private Optional<Evidence.Traffic> traffic(Device device) {
        Transport.Kind kind = device instanceof RdmaPort ? Transport.Kind.RDMA : Transport.Kind.TCP;
        return bytes(device, Direction.SENT)
                .flatMap(sent -> bytes(device, Direction.RECEIVED)
                        .map(received -> new Evidence.Traffic(probed.name(), device.name(), kind, sent, received)));
    }

    private Optional<Long> bytes(Device device, Direction direction) {
        return (device instanceof RdmaPort port ? verbsBytes(port, direction) : ipBytes(device.name(), direction))
                .map(bytes -> Math.max(0, bytes));
    }

    /** Leaves out what belongs to an interface on top of this one, and what software RDMA sent through it. */
    private Optional<Long> ipBytes(String name, Direction direction) {
        // Such an adapter also counts every segment's header, and that surplus would pass for a second route.
        if (probed.hardware().accelerates(name)) {
            return Optional.of(0L);
        }
        long above = probed.hardware().interfaces().stream()
                .filter(upper -> upper.lower().contains(name))
                .mapToLong(upper -> statistic(upper.name(), direction, "bytes").orElse(0L))
                .sum();
        long verbs = probed.hardware().ports().stream()
                .filter(port -> port.kind() == RdmaPort.Kind.SOFTWARE
                        && port.interfaces().contains(name))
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
                        .or(() -> driverBytes)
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

    /** Most kernels count only rxe's packets. It can claim as much of its interface's bytes as those can hold. */
    private Optional<Long> softwareBytes(RdmaPort port, Direction direction) {
        return port.interfaces().stream()
                .findFirst()
                .flatMap(probed.hardware()::findInterface)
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

    /** Nothing for a counter that was reset in between, or that is stuck at the end of its 32 bits. */
    private Optional<Long> moved(String file) {
        return before.number(file)
                .flatMap(start -> after.number(file)
                        .filter(end -> end >= start && end != 0xFFFF_FFFFL)
                        .map(end -> end - start));
    }
}
