package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import java.math.BigInteger;
import java.util.Locale;

/**
 * How one value is laid out, for both {@code %} and {@code str.format}.
 *
 * @param align one of {@code < > ^ =}, or empty for the type's own
 * @param precision -1 if not given
 */
record FormatSpec(
        String fill,
        String align,
        String sign,
        boolean alternate,
        int width,
        String grouping,
        int precision,
        char type) {
    static final char NO_TYPE = ' ';

    String text(String text) {
        boolean cut = precision >= 0 && precision < Texts.length(text);
        return pad("", cut ? text.substring(0, text.offsetByCodePoints(0, precision)) : text, "<");
    }

    String integer(BigInteger number) {
        int base =
                switch (type) {
                    case 'x', 'X' -> 16;
                    case 'o' -> 8;
                    case 'b' -> 2;
                    default -> 10;
                };
        String digits = number.abs().toString(base);
        digits = group(Texts.repeat("0", precision - (long) digits.length()) + digits, base == 10 ? 3 : 4);
        return pad(signOf(number.signum() < 0) + (alternate && base != 10 ? "0" + type : ""), inCase(digits), ">");
    }

    String real(double number) {
        double magnitude = Math.abs(type == '%' ? number * 100 : number);
        String digits = Double.isFinite(magnitude) ? digits(magnitude) : Floats.repr(magnitude);
        int whole = 0;
        while (whole < digits.length() && Character.isDigit(digits.charAt(whole))) {
            whole++;
        }
        digits = group(digits.substring(0, whole), 3) + digits.substring(whole) + (type == '%' ? "%" : "");
        return pad(signOf(Floats.isNegative(number)), inCase(digits), ">");
    }

    private String digits(double magnitude) {
        if (alternate || (type == NO_TYPE && precision >= 0)) {
            throw new TemplateException(
                    "this format for a float is not supported: drop the '#', and end it with f, e or g");
        }
        int count = precision < 0 ? 6 : EvaluationLimits.items(precision);
        return switch (type) {
            case 'f', 'F', '%' -> Floats.fixed(magnitude, count);
            case 'e', 'E' -> Floats.scientific(magnitude, count);
            case 'g', 'G' -> Floats.general(magnitude, Math.max(1, count));
            case NO_TYPE -> Floats.repr(magnitude);
            default -> throw new TemplateException("the format '" + type + "' does not fit a float");
        };
    }

    private String inCase(String digits) {
        return Character.isUpperCase(type) ? digits.toUpperCase(Locale.ROOT) : digits;
    }

    private String signOf(boolean negative) {
        return negative ? "-" : sign.equals("-") ? "" : sign;
    }

    private String group(String digits, int size) {
        if (!grouping.isEmpty() && fill.equals("0")) {
            throw new TemplateException("a format cannot both pad with zeros and group digits");
        }
        StringBuilder grouped = new StringBuilder(digits);
        for (int i = digits.length() - size; i > 0; i -= size) {
            grouped.insert(i, grouping);
        }
        return grouped.toString();
    }

    private String pad(String prefix, String body, String usualAlign) {
        int missing = Math.max(0, width - prefix.length() - Texts.length(body));
        return switch (align.isEmpty() ? usualAlign : align) {
            case "<" -> prefix + body + Texts.repeat(fill, missing);
            case "^" -> Texts.repeat(fill, missing / 2) + prefix + body + Texts.repeat(fill, missing - missing / 2);
            case "=" -> prefix + Texts.repeat(fill, missing) + body;
            default -> Texts.repeat(fill, missing) + prefix + body;
        };
    }
}
