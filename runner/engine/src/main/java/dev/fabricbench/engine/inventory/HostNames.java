package dev.fabricbench.engine.inventory;

import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The forms that a host's entry can take: ranges, ports and addresses. */
final class HostNames {
    private static final String LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final Pattern WITH_PORT = Pattern.compile("(?:\\[(.+)]|((?:[^:\\[\\]]|\\[[^]]*])++)):([0-9]{1,5})");
    private static final Pattern NUMBERS = Pattern.compile("([0-9]{0,18}):([0-9]{1,18})(?::([1-9][0-9]{0,8}))?");
    private static final Pattern CHARACTERS = Pattern.compile("([a-zA-Z]):([a-zA-Z])(?::([1-9][0-9]{0,8}))?");
    private static final Pattern IPV4 = Pattern.compile("[0-9]{1,3}(\\.[0-9]{1,3}){3}");
    private static final Pattern IPV6 = Pattern.compile("(?i)(?=.*::|(?:[^:]*:){7})[0-9a-f:.]+");

    record Address(String host, @Nullable Long port) {}

    private HostNames() {}

    static Address address(String entry) {
        Matcher matcher = WITH_PORT.matcher(entry);
        if (!matcher.matches()) {
            return new Address(entry, null);
        }
        return new Address(
                Objects.requireNonNullElse(matcher.group(1), matcher.group(2)), Long.valueOf(matcher.group(3)));
    }

    static boolean isIpv6(String text) {
        return IPV6.matcher(text).matches();
    }

    /** Drops the domain of a name. An address stays whole. */
    static String shorten(String host) {
        int dot = host.indexOf('.');
        return dot < 0 || IPV4.matcher(host).matches() || isIpv6(host) ? host : host.substring(0, dot);
    }

    /** Expands every range in a name such as {@code rack[a:b]-cn[01:16:2]}. */
    static List<String> expand(String name, Location location) {
        List<String> names = List.of("");
        int position = 0;
        for (int open = name.indexOf('['); open >= 0; open = name.indexOf('[', position)) {
            int close = name.indexOf(']', open);
            List<String> values = range(close < 0 ? "" : name.substring(open + 1, close), name, location);
            if ((long) names.size() * values.size() > Inventory.MAX_HOSTS) {
                throw tooMany(location);
            }
            List<String> longer = new ArrayList<>();
            for (String head : names) {
                for (String value : values) {
                    longer.add(head + name.substring(position, open) + value);
                }
            }
            names = longer;
            position = close + 1;
        }
        String tail = name.substring(position);
        return names.stream().map(head -> head + tail).toList();
    }

    static ProblemException tooMany(Location location) {
        return ProblemException.invalid(
                location, "the inventory has more than the limit of " + Inventory.MAX_HOSTS + " hosts.");
    }

    private static List<String> range(String range, String name, Location location) {
        boolean letters = CHARACTERS.matcher(range).matches();
        Matcher bounds = (letters ? CHARACTERS : NUMBERS).matcher(range);
        if (!bounds.matches()) {
            throw invalidRange(name, "write it as [01:16], [a:f] or, with a step, [0:14:2]", location);
        }
        String from = bounds.group(1).isEmpty() ? "0" : bounds.group(1);
        String to = bounds.group(2);
        long first = letters ? LETTERS.indexOf(from) : Long.parseLong(from);
        long last = letters ? LETTERS.indexOf(to) : Long.parseLong(to);
        long step = bounds.group(3) == null ? 1 : Long.parseLong(bounds.group(3));
        int width = from.startsWith("0") ? from.length() : 1;
        if (width > 1 && width != to.length()) {
            throw invalidRange(name, "with leading zeros, both ends need the same number of digits", location);
        }
        if (first > last) {
            throw invalidRange(name, "it ends before it starts", location);
        }
        if ((last - first) / step >= Inventory.MAX_HOSTS) {
            throw tooMany(location);
        }
        List<String> values = new ArrayList<>();
        for (long i = first; i <= last; i += step) {
            String value = letters ? String.valueOf(LETTERS.charAt((int) i)) : Long.toString(i);
            values.add("0".repeat(Math.max(0, width - value.length())) + value);
        }
        return values;
    }

    private static ProblemException invalidRange(String name, String reason, Location location) {
        return ProblemException.invalid(location, "invalid range in '" + name + "': " + reason + ".");
    }
}
