package dev.fabricbench.engine.module.facts;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Interfaces, their addresses, and the default route. */
final class NetworkFacts {
    private static final String FOLDER = "/sys/class/net/";
    private static final Map<String, String> LINK_TYPES =
            Map.of("1", "ether", "32", "infiniband", "512", "ppp", "772", "loopback", "65534", "tunnel");
    private static final int PROMISCUOUS = 0x100;

    private NetworkFacts() {}

    static void addTo(Map<String, @Nullable Object> facts, RawFacts survey) {
        List<String> names = survey.namesBetween(FOLDER, "/mtu");
        List<InterfaceAddress> addresses = survey.rows("addresses").stream()
                .flatMap(row -> InterfaceAddress.parse(row).stream())
                .toList();
        facts.put("interfaces", names);
        for (String name : names) {
            List<InterfaceAddress> own = addresses.stream()
                    .filter(address -> address.device().equals(name))
                    .toList();
            facts.put(name.replace('-', '_').replace(':', '_'), describe(name, own, survey));
        }
        facts.put("all_ipv4_addresses", beyondLoopback(addresses, true));
        facts.put("all_ipv6_addresses", beyondLoopback(addresses, false));
        facts.put("default_ipv4", defaultRoute(addresses, survey));
    }

    private static Map<String, Object> describe(String name, List<InterfaceAddress> addresses, RawFacts survey) {
        Map<String, Object> values = link(name, survey);
        values.put("device", name);
        values.put("active", !survey.text(FOLDER + name + "/operstate").equals("down"));
        values.put("promisc", (Long.decode(survey.text(FOLDER + name + "/flags")) & PROMISCUOUS) != 0);
        for (String detail : List.of("module", "pciid", "speed")) {
            String value = survey.text(FOLDER + name + "/" + detail);
            if (!value.isEmpty()) {
                values.put(detail, detail.equals("speed") ? Long.valueOf(value) : value);
            }
        }
        List<Map<String, Object>> four = addresses.stream()
                .filter(InterfaceAddress::isVersion4)
                .map(InterfaceAddress::values)
                .toList();
        List<Map<String, Object>> six = addresses.stream()
                .filter(address -> !address.isVersion4())
                .map(InterfaceAddress::values)
                .toList();
        if (!four.isEmpty()) {
            values.put("ipv4", four.get(0));
        }
        if (four.size() > 1) {
            values.put("ipv4_secondaries", four.subList(1, four.size()));
        }
        if (!six.isEmpty()) {
            values.put("ipv6", six);
        }
        return values;
    }

    private static Map<String, Object> link(String name, RawFacts survey) {
        Map<String, Object> values = new LinkedHashMap<>();
        String hardware = survey.text(FOLDER + name + "/address");
        if (!hardware.isEmpty() && !hardware.equals("00:00:00:00:00:00")) {
            values.put("macaddress", hardware);
        }
        values.put("mtu", NumberUtils.toLong(survey.text(FOLDER + name + "/mtu")));
        values.put(
                "type",
                switch (survey.settings(FOLDER + name + "/uevent", '=').getOrDefault("DEVTYPE", "")) {
                    case "bridge" -> "bridge";
                    case "bond" -> "bonding";
                    default -> LINK_TYPES.getOrDefault(survey.text(FOLDER + name + "/type"), "unknown");
                });
        return values;
    }

    private static List<String> beyondLoopback(List<InterfaceAddress> addresses, boolean version4) {
        return addresses.stream()
                .filter(address -> address.isVersion4() == version4)
                .map(InterfaceAddress::address)
                .filter(address -> !address.startsWith("127.") && !address.equals("::1"))
                .toList();
    }

    /** The columns of /proc/net/route used here: 0 interface, 2 gateway (little-endian), 6 metric, 7 mask. */
    private static Map<String, Object> defaultRoute(List<InterfaceAddress> addresses, RawFacts survey) {
        Map<String, Object> values = new LinkedHashMap<>();
        survey.rows("/proc/net/route").stream()
                .filter(route -> route.size() > 7 && route.get(7).equals("00000000"))
                .min(Comparator.comparingLong(route -> Long.parseLong(route.get(6))))
                .ifPresent(route -> {
                    String name = route.get(0);
                    values.put("interface", name);
                    values.put("alias", name);
                    int gateway = Integer.reverseBytes(Integer.parseUnsignedInt(route.get(2), 16));
                    if (gateway != 0) {
                        values.put("gateway", InterfaceAddress.dotted(gateway));
                    }
                    addresses.stream()
                            .filter(address -> address.device().equals(name) && address.isVersion4())
                            .findFirst()
                            .ifPresent(address -> values.putAll(address.values()));
                    values.putAll(link(name, survey));
                });
        return values;
    }
}
