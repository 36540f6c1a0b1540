package dev.fabricbench.bench.fabric;

import dev.fabricbench.bench.results.Quantity;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * An IP interface.
 *
 * @param address its first IPv4 address
 * @param virtual whether it is one end of a veth pair, as in the lab or a container
 * @param lower the interfaces that carry its packets and count them again: a bond's hosts, a VLAN's parent
 */
public record NetworkInterface(
        String name,
        Optional<String> address,
        Optional<Double> rate,
        int mtu,
        boolean ipoib,
        boolean virtual,
        String driver,
        List<String> lower)
        implements Device {
    private static final long ARPHRD_INFINIBAND = 32;

    static NetworkInterface read(String name, ProbeOutput files) {
        String driver = files.text("device/driver").orElse("");
        List<String> lower = files.names().stream()
                .filter(file -> file.startsWith("lower_"))
                .map(file -> file.substring("lower_".length()))
                .toList();
        boolean ipoib = files.number("type").orElse(0L) == ARPHRD_INFINIBAND;
        boolean virtual = !ipoib
                && driver.isEmpty()
                && lower.isEmpty()
                && !files.text("iflink").equals(files.text("ifindex"));
        // A veth claims 10 Gb/s whatever it can do, so only a limit that was set on it says anything.
        Optional<Double> rate = files.text("limit")
                .flatMap(limit -> Quantity.parse(limit + "/s"))
                .map(Quantity::value)
                .or(() -> files.number("speed")
                        .filter(speed -> speed > 0 && !virtual)
                        .map(megabits -> megabits * 1e6 / 8));
        return new NetworkInterface(
                name,
                files.text("address"),
                rate,
                files.number("mtu").orElse(1500L).intValue(),
                ipoib,
                virtual,
                driver,
                lower);
    }

    /** Whether it is one of the port's interfaces, or lies directly above one. */
    public boolean runsOn(RdmaPort port) {
        return port.interfaces().contains(name) || !Collections.disjoint(port.interfaces(), lower);
    }
}
