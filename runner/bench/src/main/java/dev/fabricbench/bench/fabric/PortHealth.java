package dev.fabricbench.bench.fabric;

import dev.fabricbench.bench.results.Evidence;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a node's counters of link failures, errors and retransmissions show between two readings. */
public record PortHealth(CounterSnapshot before, CounterSnapshot after) {
    private static final List<String> OF_PORT = List.of(
            "link_downed",
            "link_error_recovery",
            "symbol_error",
            "port_rcv_errors",
            "local_link_integrity_errors",
            "excessive_buffer_overrun_errors");
    private static final List<String> OF_INTERFACE = List.of("carrier_down_count", "statistics/rx_crc_errors");
    private static final Pattern RETRANSMISSION = Pattern.compile("/hw_counters/.*(seq_err|timeout|[Rr]et[rx])");

    /**
     * The counters that have grown, under the device's name. On Ethernet a port's link is its interface's, and a
     * bond's or a VLAN's links are those beneath it.
     */
    public List<Evidence.PortEvent> events(ProbedHost host, Device device) {
        return events(host.name(), host.hardware(), device);
    }

    public List<Evidence.PortEvent> events(String host, Hardware hardware, Device device) {
        List<String> files = new ArrayList<>();
        List<String> interfaces = List.of(device.name());
        if (device instanceof RdmaPort port) {
            OF_PORT.forEach(name -> files.add(port.folder() + "/counters/" + name));
            interfaces = port.kind().onEthernet() ? port.interfaces() : List.of();
        }
        interfaces.stream()
                .flatMap(name -> links(hardware, name))
                .distinct()
                .forEach(name -> OF_INTERFACE.forEach(file -> files.add("class/net/" + name + "/" + file)));
        return files.stream()
                .flatMap(file -> after.growthSince(before, file).filter(grown -> grown > 0).stream()
                        .map(grown -> new Evidence.PortEvent(
                                host,
                                device.name(),
                                file.substring(file.lastIndexOf('/') + 1),
                                grown,
                                after.value(file).orElseThrow())))
                .toList();
    }

    public long tcpSegmentsSentAgain() {
        return after.growthSince(before, "tcp_retransmitted").orElse(0L);
    }

    /** Whether any RDMA adapter has sent packets again. How many bytes those were, few adapters tell. */
    public boolean rdmaSentAgain() {
        return after.values().entrySet().stream()
                .anyMatch(counter ->
                        counter.getValue() > before.value(counter.getKey()).orElse(Long.MAX_VALUE)
                                && RETRANSMISSION.matcher(counter.getKey()).find());
    }

    private static Stream<String> links(Hardware hardware, String name) {
        List<String> lower =
                hardware.findInterface(name).map(NetworkInterface::lower).orElse(List.of());
        return lower.isEmpty() ? Stream.of(name) : lower.stream().flatMap(beneath -> links(hardware, beneath));
    }
}
