package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Texts;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * An IP address with the length of its network's prefix.
 *
 * @param bits 32 for IPv4, 128 for IPv6
 */
record IpNetwork(BigInteger address, int prefix, int bits) {
    private static final Pattern IPV4 =
            Pattern.compile("(?:N\\.){3}N".replace("N", "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)"));

    /** Reads an address, a number, or either with {@code /prefix} or {@code /netmask}. */
    static Optional<IpNetwork> parse(String text) {
        List<String> parts = Texts.split(text, "/", 1);
        Optional<IpNetwork> host = parseHost(parts.get(0));
        if (host.isEmpty() || parts.size() == 1) {
            return host;
        }
        for (int prefix = 0; prefix <= host.get().bits; prefix++) {
            IpNetwork candidate = host.get().withPrefix(prefix);
            if (parts.get(1).equals(String.valueOf(prefix))
                    || parts.get(1).equals(candidate.format(candidate.netmask()))) {
                return Optional.of(candidate);
            }
        }
        return Optional.empty();
    }

    private static Optional<IpNetwork> parseHost(String text) {
        if (text.matches("\\d{1,38}")) {
            int bits = new BigInteger(text).bitLength() <= 32 ? 32 : 128;
            return Optional.of(new IpNetwork(new BigInteger(text), bits, bits));
        }
        if (text.matches("\\d{1,3}(\\.\\d{1,3}){1,2}|(?=.*\\b0\\d)\\d+(\\.\\d+){3}|(?i)::(ffff:)?[\\d.]{7,}")) {
            throw new TemplateException(
                    "'" + text + "' is read differently by different tools. Write four numbers without leading zeros");
        }
        if (!IPV4.matcher(text).matches() && !text.matches("(?=.*:)[\\p{XDigit}:]+")) {
            return Optional.empty();
        }
        try {
            // Only a literal address comes this far, and in brackets it is never taken for a name to look up.
            byte[] bytes = InetAddress.getByName(text.contains(":") ? "[" + text + "]" : text)
                    .getAddress();
            return Optional.of(new IpNetwork(new BigInteger(1, bytes), bytes.length * 8, bytes.length * 8));
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    IpNetwork withPrefix(int length) {
        return new IpNetwork(address, length, bits);
    }

    IpNetwork at(BigInteger other) {
        return new IpNetwork(other, prefix, bits);
    }

    BigInteger size() {
        return BigInteger.ONE.shiftLeft(bits - prefix);
    }

    BigInteger hostmask() {
        return size().subtract(BigInteger.ONE);
    }

    BigInteger netmask() {
        return BigInteger.ONE.shiftLeft(bits).subtract(size());
    }

    BigInteger first() {
        return address.andNot(hostmask());
    }

    BigInteger last() {
        return address.or(hostmask());
    }

    boolean isSingle() {
        return prefix == bits;
    }

    /** Tells whether the first and last addresses are reserved, which they are not in a /31 or /32. */
    boolean hasBroadcast() {
        return bits - prefix > 1;
    }

    boolean namesNetwork() {
        return !isSingle() && address.equals(first());
    }

    boolean contains(IpNetwork other) {
        return bits == other.bits
                && other.prefix >= prefix
                && at(other.address).first().equals(first());
    }

    /** Gives the address at an index, which counts from the end if it is negative. */
    Optional<IpNetwork> nth(BigInteger index) {
        boolean inside = index.compareTo(size()) < 0 && index.compareTo(size().negate()) >= 0;
        return inside ? Optional.of(at(first().add(index.mod(size())))) : Optional.empty();
    }

    String cidr() {
        return format(address) + "/" + prefix;
    }

    String subnet() {
        return at(first()).cidr();
    }

    String format(BigInteger value) {
        if (value.signum() < 0 || value.bitLength() > bits) {
            throw new TemplateException("the result is not an IP address");
        }
        int width = bits == 32 ? 8 : 16;
        StringJoiner groups = new StringJoiner(bits == 32 ? "." : ":");
        for (int shift = bits - width; shift >= 0; shift -= width) {
            groups.add(Integer.toString(value.shiftRight(shift).intValue() & ((1 << width) - 1), bits == 32 ? 10 : 16));
        }
        for (int zeros = 8; bits == 128 && zeros > 1; zeros--) {
            String shortened = groups.toString().replaceFirst("(^|:)0(:0){" + (zeros - 1) + "}(:|$)", "::");
            if (shortened.contains("::")) {
                return shortened;
            }
        }
        return groups.toString();
    }
}
