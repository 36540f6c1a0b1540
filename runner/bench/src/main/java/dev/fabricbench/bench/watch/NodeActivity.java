package dev.fabricbench.bench.watch;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.Hardware;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Transport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What one node did while it was watched.
 *
 * @param rates of each device that has counters, in B/s
 * @param connections the B/s of its TCP connections, in both directions together
 * @param turnover how many of those were new at each look
 */
record NodeActivity(
        String host,
        Hardware hardware,
        List<Evidence.Traffic> rates,
        Map<Sockets.Route, Long> connections,
        Map<Sockets.Route, Double> turnover,
        List<Evidence.PortEvent> events) {

    /** Its RDMA ports on the fabric, or without any its interfaces there. */
    List<Device> rails() {
        return hardware.fabricPorts().isEmpty()
                ? hardware.fabricInterfaces().stream()
                        .filter(net -> net.address().isPresent())
                        .map(Device.class::cast)
                        .toList()
                : List.copyOf(hardware.fabricPorts());
    }

    Optional<Evidence.Traffic> rate(Device device) {
        return rates.stream().filter(rate -> isOf(device, rate)).findFirst();
    }

    boolean isOnRail(Evidence.Traffic rate) {
        return rails().stream().anyMatch(rail -> isOf(rail, rate));
    }

    /** The rails that are up and have no counters. */
    List<Device> uncounted() {
        return rails().stream()
                .filter(rail -> isUp(rail) && rate(rail).isEmpty())
                .toList();
    }

    Set<String> addresses() {
        return Stream.concat(
                        hardware.interfaces().stream().flatMap(net -> net.address().stream()),
                        connections.keySet().stream().map(Sockets.Route::local))
                .collect(toSet());
    }

    long overConnections(Predicate<Sockets.Route> wanted) {
        return connections.entrySet().stream()
                .filter(route -> wanted.test(route.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    /** Of each rail that is up and has counters, the B/s in both directions together. */
    Map<String, Long> railRates() {
        Map<String, Long> byRail = new LinkedHashMap<>();
        rails().stream()
                .filter(NodeActivity::isUp)
                .forEach(rail -> rate(rail).ifPresent(rate -> byRail.put(rail.name(), bothWays(rate))));
        return byRail;
    }

    long onRails() {
        return railRates().values().stream().mapToLong(Long::longValue).sum();
    }

    static boolean isUp(Device rail) {
        return !(rail instanceof RdmaPort port) || port.active();
    }

    static long bothWays(Evidence.Traffic rate) {
        return rate.sent() + rate.received();
    }

    private static boolean isOf(Device device, Evidence.Traffic rate) {
        return rate.device().equals(device.name())
                && (rate.kind() == Transport.Kind.RDMA) == (device instanceof RdmaPort);
    }
}
