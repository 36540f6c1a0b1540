package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.engine.yaml.Scalars;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The queries of {@code ipaddr}. Each gives an answer, or None or false where it does not apply. */
record NetworkQuery(IpNetwork network, String written) {
    private static final String PRIVATE =
            "10.0.0.0/8 100.64.0.0/10 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16 198.18.0.0/15 239.0.0.0/8 169.254.0.0/16 fc00::/7 fec0::/10 fe80::/10";

    @Nullable
    Object answer(String query) {
        IpNetwork n = network;
        String address = n.host();
        boolean isHost = !n.namesNetwork() || !n.hasBroadcast();
        return switch (query) {
            case "" -> hasPrefix() ? n.cidr() : address;
            case "bool" -> true;
            case "address", "ip" -> isHost || n.bits() == 128 ? address : null;
            case "host" -> isHost ? n.cidr() : null;
            case "address/prefix", "host/prefix", "gateway" ->
                n.hasBroadcast() && (n.namesNetwork() || n.equals(n.last())) ? (Object) false : n.cidr();
            case "cidr" -> n.cidr();
            case "net" -> n.namesNetwork() ? n.cidr() : null;
            case "subnet", "network/prefix" -> n.subnet();
            case "network", "network_id" -> n.first().host();
            case "broadcast" -> n.hasBroadcast() ? n.last().host() : null;
            case "netmask" -> n.netmask();
            case "hostmask", "wildcard" -> n.hostmask();
            case "prefix" -> (long) n.prefix();
            case "size" -> Scalars.narrow(n.size());
            case "size_usable" ->
                n.isSingle()
                        ? 0L
                        : Scalars.narrow(usable(true).after(usable(false)).add(BigInteger.ONE));
            case "first_usable", "last_usable", "range_usable", "next_usable", "previous_usable" ->
                usableAddress(query);
            case "int" ->
                hasPrefix()
                        ? n.address().getValue() + "/" + n.prefix()
                        : Scalars.narrow(n.address().getValue());
            case "version" -> n.bits() == 32 ? 4L : 6L;
            case "type" -> n.namesNetwork() ? "network" : "address";
            case "wrap" -> n.bits() == 32 ? value() : "[" + address + "]" + (hasPrefix() ? "/" + n.prefix() : "");
            case "private" -> isIn(PRIVATE) ? value() : null;
            case "public" -> isPublic() ? value() : null;
            case "loopback" -> isIn("127.0.0.0/8 ::1") ? value() : null;
            case "multicast" -> isIn("224.0.0.0/4 ff00::/8") ? value() : null;
            default -> indexOrMembership(query);
        };
    }

    private boolean hasPrefix() {
        return written.contains("/");
    }

    private String value() {
        return written.matches("[\\d/]+") ? network.cidr() : written;
    }

    private boolean isIn(String ranges) {
        return Texts.split(ranges, null, -1).stream()
                .anyMatch(range -> IpNetwork.parse(range).orElseThrow().contains(network));
    }

    private boolean isPublic() {
        IpNetwork host = network.withPrefix(network.bits());
        return !network.isMask()
                && !new NetworkQuery(host, written).isIn(PRIVATE + " 127.0.0.0/8 224.0.0.0/4 ff00::/8");
    }

    private IpNetwork usable(boolean last) {
        BigInteger reserved = network.hasBroadcast() ? BigInteger.ONE : BigInteger.ZERO;
        return last ? network.last().plus(reserved.negate()) : network.first().plus(reserved);
    }

    private @Nullable String usableAddress(String query) {
        if (!hasPrefix()) {
            throw new TemplateException("'" + query + "' needs a network, such as 10.0.0.0/24");
        }
        BigInteger step =
                BigInteger.valueOf(query.equals("next_usable") ? 1 : query.equals("previous_usable") ? -1 : 0);
        IpNetwork start = step.signum() == 0 ? usable(query.equals("last_usable")) : network;
        if (network.isSingle()
                || usable(false).after(start).compareTo(step) > 0
                || usable(true).after(start).compareTo(step) < 0) {
            return null;
        }
        return start.plus(step).host()
                + (query.equals("range_usable") ? "-" + usable(true).host() : "");
    }

    private @Nullable Object indexOrMembership(String query) {
        if (query.matches("-?\\d+")) {
            return network.isSingle()
                    ? answer("")
                    : network.nth(new BigInteger(query))
                            .<Object>map(IpNetwork::cidr)
                            .orElse(false);
        }
        IpNetwork range = IpNetwork.parse(query)
                .orElseThrow(() -> new TemplateException("the query '" + query + "' is not supported"));
        return range.contains(network) ? value() : null;
    }
}
