package dev.fabricbench.bench.results;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers of bytes as people write them. */
public final class ByteSizes {
    private static final String PREFIXES = "KMGTP";
    private static final Pattern WRITTEN = Pattern.compile("(\\d{1,18})\\s*(?:([kKMGTP]i?)?B)?");

    private ByteSizes() {}

    /** Reads {@code 4096}, {@code 256 MiB} or {@code 1 kB}. */
    public static Optional<Long> parse(String text) {
        Matcher written = WRITTEN.matcher(text.strip());
        return written.matches()
                ? Optional.of(Math.round(Long.parseLong(written.group(1)) * factor(written.group(2))))
                : Optional.empty();
    }

    /** A message size, exactly: {@code 256 MiB}, {@code 1000 B}. */
    public static String exact(long bytes) {
        int power = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, PREFIXES.length());
        return power == 0 ? bytes + " B" : (bytes >> (10 * power)) + " " + PREFIXES.charAt(power - 1) + "iB";
    }

    /** An amount of traffic, roughly: {@code 8.1 GB}, {@code 9 kB}. */
    public static String rough(long bytes) {
        BigDecimal rounded = BigDecimal.valueOf(bytes).round(new MathContext(2));
        int power = Math.min((rounded.precision() - rounded.scale() - 1) / 3, PREFIXES.length());
        String prefix = power == 0 ? "" : "kMGTP".substring(power - 1, power);
        return rounded.movePointLeft(3 * power).stripTrailingZeros().toPlainString() + " " + prefix + "B";
    }

    /** What a prefix such as {@code G} or {@code Gi} multiplies by. */
    static double factor(@Nullable String prefix) {
        if (prefix == null) {
            return 1;
        }
        int power = PREFIXES.indexOf(Character.toUpperCase(prefix.charAt(0))) + 1;
        return Math.pow(prefix.endsWith("i") ? 1024 : 1000, power);
    }
}
