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
        String address = n.format(n.address());
        boolean isHost = !n.namesNetwork() || !n.hasBroadcast();
        return switch (query) {
            case "" -> hasPrefix() ? n.cidr() : address;
            case "bool" -> true;
            case "address", "ip" -> isHost || n.bits() == 128 ? address : null;
            case "host" -> isHost ? n.cidr() : null;
            case "address/prefix", "host/prefix", "gateway" ->
                n.hasBroadcast() && (n.namesNetwork() || n.address().equals(n.last())) ? (Object) false : n.cidr();
            case "cidr" -> n.cidr();
            case "net" -> n.namesNetwork() ? n.cidr() : null;
            case "subnet", "network/prefix" -> n.subnet();
            case "network", "network_id" -> n.format(n.first());
            case "broadcast" -> n.hasBroadcast() ? n.format(n.last()) : null;
            case "netmask" -> n.format(n.netmask());
            case "hostmask", "wildcard" -> n.format(n.hostmask());
            case "prefix" -> (long) n.prefix();
            case "size" -> Scalars.narrow(n.size());
            case "size_usable" ->
                n.isSingle()
                        ? 0L
                        : Scalars.narrow(usable(true).subtract(usable(false)).add(BigInteger.ONE));
            case "first_usable", "last_usable", "range_usable", "next_usable", "previous_usable" ->
                usableAddress(query);
            case "int" -> hasPrefix() ? n.address() + "/" + n.prefix() : Scalars.narrow(n.address());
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
        BigInteger inverse = network.withPrefix(0).hostmask().xor(network.address());
        boolean isMask = network.address().add(BigInteger.ONE).bitCount() == 1
                || inverse.add(BigInteger.ONE).bitCount() == 1;
        return !isMask && !new NetworkQuery(host, written).isIn(PRIVATE + " 127.0.0.0/8 224.0.0.0/4 ff00::/8");
    }

    private BigInteger usable(boolean last) {
        BigInteger reserved = network.hasBroadcast() ? BigInteger.ONE : BigInteger.ZERO;
        return last ? network.last().subtract(reserved) : network.first().add(reserved);
    }

    private @Nullable String usableAddress(String query) {
        if (!hasPrefix()) {
            throw new TemplateException("'" + query + "' needs a network, such as 10.0.0.0/24");
        }
        BigInteger wanted =
                switch (query) {
                    case "next_usable" -> network.address().add(BigInteger.ONE);
                    case "previous_usable" -> network.address().subtract(BigInteger.ONE);
                    default -> usable(query.equals("last_usable"));
                };
        if (network.isSingle() || wanted.compareTo(usable(false)) < 0 || wanted.compareTo(usable(true)) > 0) {
            return null;
        }
        return network.format(wanted) + (query.equals("range_usable") ? "-" + network.format(usable(true)) : "");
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
