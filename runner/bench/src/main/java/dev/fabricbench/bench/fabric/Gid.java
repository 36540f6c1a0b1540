package dev.fabricbench.bench.fabric;

import java.util.List;
import java.util.Optional;

/**
 * An entry of a RoCE port's address table.
 *
 * @param value eight groups of four hexadecimal digits
 * @param interfaceName the interface whose address it is
 */
public record Gid(int index, String value, boolean version2, Optional<String> interfaceName) {
    static List<Gid> table(ProbeOutput port) {
        return port.under("gid_attrs/types").numbers().stream()
                .flatMap(index -> port
                        .text("gids/" + index)
                        .filter(value -> !value.matches("[0:]+"))
                        .map(value -> new Gid(
                                index,
                                value,
                                port.text("gid_attrs/types/" + index).orElse("").endsWith("v2"),
                                port.text("gid_attrs/ndevs/" + index)))
                        .stream())
                .toList();
    }

    /** Whether its packets can cross a router. */
    public boolean routable() {
        return version2 && !value.startsWith("fe80:");
    }

    public boolean ipv4() {
        return value.startsWith("0000:0000:0000:0000:0000:ffff:");
    }
}
