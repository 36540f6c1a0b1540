package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.yaml.Scalars;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers in text as Python's {@code int()} and {@code float()} do. */
public final class NumberParser {
    private static final int MAX_DIGITS = 4300;
    private static final Pattern INTEGER =
            Pattern.compile("([-+]?)((?:_?\\p{Alnum})++)", Pattern.UNICODE_CHARACTER_CLASS);
    private static final Pattern FLOAT =
            Pattern.compile("[-+]?(?:D\\.?D?|\\.D)(?:e[-+]?D)?".replace("D", "(?:\\d(?:_?\\d)*+)"));

    private NumberParser() {}

    /** Reads an integer. With base 0, a prefix such as {@code 0x} gives the base. */
    public static Optional<Number> integer(String text, int base) {
        Matcher parts = INTEGER.matcher(Texts.strip(text).toLowerCase(Locale.ROOT));
        if (text.length() > MAX_DIGITS || !parts.matches() || parts.group(2).startsWith("_")) {
            return Optional.empty();
        }
        String digits = parts.group(2);
        int prefixed = digits.startsWith("0x") ? 16 : digits.startsWith("0o") ? 8 : digits.startsWith("0b") ? 2 : 10;
        int radix = base == 0 ? prefixed : base;
        digits = digits.substring(radix == prefixed && radix != 10 ? 2 : 0).replace("_", "");
        try {
            return Optional.of(Scalars.narrow(new BigInteger(parts.group(1) + digits, radix)));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    public static Optional<Double> real(String text) {
        String word = Texts.strip(text).toLowerCase(Locale.ROOT);
        return switch (word) {
            case "inf", "+inf", "infinity", "+infinity" -> Optional.of(Double.POSITIVE_INFINITY);
            case "-inf", "-infinity" -> Optional.of(Double.NEGATIVE_INFINITY);
            case "nan", "+nan", "-nan" -> Optional.of(Double.NaN);
            default ->
                FLOAT.matcher(word).matches() ? Optional.of(Double.valueOf(word.replace("_", ""))) : Optional.empty();
        };
    }

    /** Gives {@code float(value)} of text or a number. */
    public static Optional<Double> realOf(@Nullable Object value) {
        if (value instanceof String text) {
            return real(text);
        }
        return Numbers.isNumber(value) ? Optional.of(Numbers.toDouble(value)) : Optional.empty();
    }
}
