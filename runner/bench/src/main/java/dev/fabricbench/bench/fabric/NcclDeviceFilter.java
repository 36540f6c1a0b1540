package dev.fabricbench.bench.fabric;

import java.util.List;
import java.util.stream.Stream;

/**
 * A value of {@code NCCL_IB_HCA}, read as NCCL reads it.
 *
 * @param excludes whether it begins with {@code ^}
 * @param exact whether {@code =} asks for whole names, and not for their beginnings
 * @param entries each a name, and perhaps a port and more after colons
 */
record NcclDeviceFilter(boolean excludes, boolean exact, List<String> entries) {
    static NcclDeviceFilter parse(String value) {
        return new NcclDeviceFilter(
                value.startsWith("^"),
                value.matches("\\^?=.*"),
                Stream.of(value.replaceFirst("^\\^?=?", "").split(","))
                        .filter(entry -> !entry.isEmpty() && !entry.startsWith(":"))
                        .toList());
    }

    boolean admits(RdmaPort port) {
        return entries.stream().anyMatch(entry -> matches(entry, port)) != excludes;
    }

    /** Whether it lists adapters one by one. {@code mlx5} or {@code ^mlx5_1} leaves open which of the rest are rails. */
    boolean listsAdapters(List<RdmaPort> ports) {
        return !excludes
                && entries.stream()
                        .anyMatch(entry -> ports.stream().anyMatch(port -> port.isNamed(entry.split(":", -1)[0])));
    }

    private boolean matches(String entry, RdmaPort port) {
        String[] parts = entry.split(":", -1);
        String name = port.adapter().name();
        return (exact ? name.equals(parts[0]) : name.startsWith(parts[0]))
                && (parts.length < 2 || parts[1].isEmpty() || parts[1].equals(Integer.toString(port.number())));
    }
}
