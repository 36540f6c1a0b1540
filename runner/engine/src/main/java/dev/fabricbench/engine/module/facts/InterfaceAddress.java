package dev.fabricbench.engine.module.facts;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    boolean isVersion4() {
        return !address.contains(":");
    }

    Map<String, Object> values() {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("address", address);
        values.put("prefix", String.valueOf(prefix));
        if (isVersion4()) {
            IPAddress block = new IPAddressString(address).getAddress().toPrefixBlock(prefix);
            values.put("broadcast", broadcast);
            values.put("netmask", block.getNetworkMask().withoutPrefixLength().toString());
            values.put("network", block.getLower().withoutPrefixLength().toString());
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
