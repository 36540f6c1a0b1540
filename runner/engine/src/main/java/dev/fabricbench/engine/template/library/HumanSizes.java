package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Numbers;
import dev.fabricbench.engine.template.python.PercentFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Amounts of bytes or bits, in the words of Ansible's and Jinja's filters. */
final class HumanSizes {
    private static final String PREFIXES = "BKMGTPEZY";
    private static final List<String> LONG_PREFIXES =
            List.of("", "kilo", "mega", "giga", "tera", "peta", "exa", "zetta", "yotta");
    private static final Pattern SIZE = Pattern.compile("([0-9]*\\.?[0-9]+)\\s*([A-Za-z]+)?\\s*");

    private HumanSizes() {}

    static Number parse(String text, String defaultUnit, boolean inBits) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            throw new TemplateException("expected a size such as 10 MB");
        }
        String unit = Objects.requireNonNullElse(size.group(2), defaultUnit);
        int power = unit.isEmpty() ? -1 : PREFIXES.indexOf(Character.toUpperCase(unit.charAt(0)));
        if (power < 0
                || (unit.length() > 1
                        && !unit.equalsIgnoreCase(LONG_PREFIXES.get(power) + (inBits ? "bit" : "byte"))
                        && (power == 0 || !unit.equals(PREFIXES.charAt(power) + (inBits ? "b" : "B"))))) {
            throw new TemplateException("unknown unit '" + unit + "'. Write it as G or " + (inBits ? "Gb" : "GB")
                    + ", which are powers of 1024");
        }
        return Numbers.truncate(Math.rint(Math.scalb(Double.parseDouble(size.group(1)), 10 * power)));
    }

    static String describe(double size, boolean inBits, @Nullable String unit) {
        int power = PREFIXES.length() - 1;
        while (power > 0
                && (unit == null
                        ? size < Math.scalb(1.0, 10 * power)
                        : !unit.equalsIgnoreCase(PREFIXES.substring(power, power + 1)))) {
            power--;
        }
        String name = inBits ? "bits" : "Bytes";
        return PercentFormat.format("%.2f ", Math.scalb(size, -10 * power))
                + (power == 0 ? name : "" + PREFIXES.charAt(power) + name.charAt(0));
    }

    static String describeFile(double bytes, boolean binary) {
        double base = binary ? 1024 : 1000;
        if (bytes < base) {
            return (long) bytes + (bytes == 1 ? " Byte" : " Bytes");
        }
        int power = 1;
        while (power < PREFIXES.length() - 1 && bytes >= Math.pow(base, power + 1)) {
            power++;
        }
        String unit = binary ? PREFIXES.charAt(power) + "iB" : power == 1 ? "kB" : PREFIXES.charAt(power) + "B";
        return PercentFormat.format("%.1f ", base * bytes / Math.pow(base, power + 1)) + unit;
    }
}
