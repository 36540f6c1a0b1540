package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Texts;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.ipv4.IPv4Address;
import inet.ipaddr.ipv6.IPv6Address;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** An IP address, which carries no prefix itself, with the length of its network's prefix. */
record IpNetwork(IPAddress address, int prefix) {
    /** One address, without the ranges, wildcards, zones and short forms that the library also reads. */
    private static final Pattern PLAIN = Pattern.compile("\\d+(\\.\\d+){3}|(?=.*:)[\\p{XDigit}:]+");

    private static final Pattern AMBIGUOUS =
            Pattern.compile("\\d{1,3}(\\.\\d{1,3}){1,2}|(?=.*\\b0\\d)\\d+(\\.\\d+){3}|(?i)::(ffff:)?[\\d.]{7,}");

    /** Reads an address, a number, or either with {@code /prefix} or {@code /netmask}. */
    static Optional<IpNetwork> parse(String text) {
        List<String> parts = Texts.split(text, "/", 1);
        return parseAddress(parts.get(0))
                .flatMap(address -> (parts.size() == 1
                                ? Optional.of(address.getBitCount())
                                : parsePrefix(parts.get(1), address))
                        .map(prefix -> new IpNetwork(address, prefix)));
    }

    private static Optional<IPAddress> parseAddress(String text) {
        if (text.matches("\\d{1,38}")) {
            BigInteger number = new BigInteger(text);
            return Optional.of(numbered(number, number.bitLength() <= IPv4Address.BIT_COUNT));
        }
        if (AMBIGUOUS.matcher(text).matches()) {
            throw new TemplateException(
                    "'" + text + "' is read differently by different tools. Write four numbers without leading zeros");
        }
        return literal(text);
    }

    private static Optional<Integer> parsePrefix(String text, IPAddress address) {
        if (text.matches("0|[1-9]\\d{0,2}")) {
            return Optional.of(Integer.valueOf(text)).filter(length -> length <= address.getBitCount());
        }
        return literal(text)
                .filter(mask -> mask.getBitCount() == address.getBitCount())
                .map(mask -> mask.getBlockMaskPrefixLength(true));
    }

    private static Optional<IPAddress> literal(String text) {
        return Optional.of(text).filter(PLAIN.asMatchPredicate()).map(plain -> new IPAddressString(plain).getAddress());
    }

    private static IPAddress numbered(BigInteger number, boolean isVersion4) {
        return isVersion4 ? new IPv4Address(number.intValue()) : new IPv6Address(number);
    }

    int bits() {
        return address.getBitCount();
    }

    IpNetwork withPrefix(int length) {
        return new IpNetwork(address, length);
    }

    /** The address that many further on, in a network of the same size. */
    IpNetwork plus(BigInteger amount) {
        BigInteger sum = address.getValue().add(amount);
        if (sum.signum() < 0 || sum.bitLength() > bits()) {
            throw new TemplateException("the result is not an IP address");
        }
        return new IpNetwork(numbered(sum, address.isIPv4()), prefix);
    }

    BigInteger size() {
        return block().getCount();
    }

    String hostmask() {
        return address.getNetwork().getHostMask(prefix).toCanonicalString();
    }

    String netmask() {
        return address.getNetwork().getNetworkMask(prefix, false).toCanonicalString();
    }

    IpNetwork first() {
        return new IpNetwork(block().getLower().withoutPrefixLength(), prefix);
    }

    IpNetwork last() {
        return new IpNetwork(block().getUpper().withoutPrefixLength(), prefix);
    }

    boolean isSingle() {
        return prefix == bits();
    }

    /** Tells whether the first and last addresses are reserved, which they are not in a /31 or /32. */
    boolean hasBroadcast() {
        return bits() - prefix > 1;
    }

    boolean namesNetwork() {
        return !isSingle() && equals(first());
    }

    boolean isMask() {
        return address.getBlockMaskPrefixLength(true) != null || address.getBlockMaskPrefixLength(false) != null;
    }

    boolean contains(IpNetwork other) {
        return block().contains(other.block());
    }

    /** How many addresses this one comes after the other. */
    BigInteger after(IpNetwork other) {
        return address.getValue().subtract(other.address.getValue());
    }

    /** Gives the address at an index, which counts from the end if it is negative. */
    Optional<IpNetwork> nth(BigInteger index) {
        boolean inside = index.compareTo(size()) < 0 && index.compareTo(size().negate()) >= 0;
        return inside ? Optional.of(first().plus(index.mod(size()))) : Optional.empty();
    }

    String host() {
        return address.toCanonicalString();
    }

    String cidr() {
        return host() + "/" + prefix;
    }

    String subnet() {
        return first().cidr();
    }

    private IPAddress block() {
        return address.toPrefixBlock(prefix);
    }
}
