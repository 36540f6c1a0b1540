package dev.fabricbench.engine.module.facts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** One line of {@code ip -o address}. */
record InterfaceAddress(String device, String address, int prefix, String broadcast, String scope) {
    static Optional<InterfaceAddress> parse(List<String> words) {
        if (words.size() < 4 || !words.get(2).startsWith("inet")) {
            return Optional.empty();
        }
        // A point-to-point link has the prefix length on its peer.
        String network = words.contains("peer") ? after("peer", words) : words.get(3);
        return Optional.of(new InterfaceAddress(
                words.get(1),
                StringUtils.substringBefore(words.get(3), "/"),
                NumberUtils.toInt(StringUtils.substringAfter(network, "/"), 32),
                after("brd", words),
                after("scope", words)));
    }

    /** Not by the IPAddress library, whose loading would add 0.2 s of CPU to every run that gathers facts. */
    static String dotted(int bits) {
        return (bits >>> 24) + "." + ((bits >> 16) & 255) + "." + ((bits >> 8) & 255) + "." + (bits & 255);
    }

    boolean isVersion4() {
        return !address.contains(":");
    }

    Map<String, Object> values() {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("address", address);
        values.put("prefix", String.valueOf(prefix));
        if (isVersion4()) {
            int mask = (int) (-1L << (32 - prefix));
            int bits = Stream.of(address.split("\\.", -1))
                    .mapToInt(Integer::parseInt)
                    .reduce(0, (high, low) -> (high << 8) | low);
            values.put("broadcast", broadcast);
            values.put("netmask", dotted(mask));
            values.put("network", dotted(bits & mask));
        } else {
            values.put("scope", scope);
        }
        return values;
    }

    private static String after(String keyword, List<String> words) {
        int index = words.indexOf(keyword);
        return index < 0 || index + 1 == words.size() ? "" : words.get(index + 1);
    }
}
