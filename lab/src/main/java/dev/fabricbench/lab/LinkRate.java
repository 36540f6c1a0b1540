package dev.fabricbench.lab;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A limit on a link in both directions: {@code ib0=200mbit} on all nodes, {@code node3:ib0=100mbit} on one,
 * {@code uplink=1gbit} on all leaves, {@code leaf2:uplink=1gbit} on one, and {@code leaf2:ib1=1gbit} on one of its rails.
 *
 * @param owner the node or the leaf switch
 */
public record LinkRate(Optional<String> owner, String network, long bitsPerSecond) {
    static final String UPLINK = "uplink";

    private static final Pattern FORM =
            Pattern.compile("(?:(\\w+):)?(\\w+)=(\\d{1,12}(?:\\.\\d{1,9})?)((?i:[kmg]bit))(?:/s)?");
    private static final List<String> UNITS = List.of("bit", "kbit", "mbit", "gbit");
    private static final BigDecimal SLOWEST = new BigDecimal("1e6");
    private static final BigDecimal FASTEST = new BigDecimal("1e11");

    public static LinkRate parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            throw new LabException("'" + text + "' is not a link rate. Write [NODE:]INTERFACE=RATE with the unit"
                    + " kbit, mbit or gbit, such as eth0=1gbit, node2:ib0=200mbit or leaf2:uplink=50mbit.");
        }
        int thousands = UNITS.indexOf(form.group(4).toLowerCase(Locale.ROOT));
        BigDecimal bits = new BigDecimal(form.group(3)).movePointRight(3 * thousands);
        if (bits.compareTo(SLOWEST) < 0 || bits.compareTo(FASTEST) > 0) {
            throw new LabException("the link rate '" + text + "' is not between 1mbit and 100gbit.");
        }
        return new LinkRate(Optional.ofNullable(form.group(1)), form.group(2), bits.longValue());
    }

    boolean appliesTo(Node candidate, Network link) {
        return network.equals(link.name())
                && owner.map(candidate.name()::equals).orElse(true);
    }

    boolean appliesTo(Leaf candidate, Network link) {
        return limitsUplink()
                && (network.equals(UPLINK) || network.equals(link.name()))
                && owner.map(candidate.name()::equals).orElse(true);
    }

    boolean limitsUplink() {
        return network.equals(UPLINK)
                || owner.filter(name -> name.startsWith("leaf")).isPresent();
    }

    /** The form that {@link #parse} reads. */
    @Override
    public String toString() {
        int thousands = bitsPerSecond < 1_000_000_000 ? 2 : 3;
        BigDecimal amount = BigDecimal.valueOf(bitsPerSecond, 3 * thousands).stripTrailingZeros();
        return owner.map(name -> name + ":").orElse("") + network + "=" + amount.toPlainString() + UNITS.get(thousands);
    }
}
