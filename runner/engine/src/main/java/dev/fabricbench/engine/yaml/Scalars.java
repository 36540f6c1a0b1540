package dev.fabricbench.engine.yaml;

import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types that Ansible gives to unquoted YAML values, which are those of YAML 1.1 as PyYAML reads it. */
public final class Scalars {
    private static final int MAX_NUMBER_LENGTH = 4300;
    private static final Pattern INTEGER = Pattern.compile(
            "[-+]?(?:0b_*[01][01_]*|0[0-7_]*|0x_*[0-9a-fA-F][0-9a-fA-F_]*|[1-9][0-9_]*(?::[0-5]?[0-9])*+)");
    private static final Pattern FLOAT = Pattern.compile(
            "(?:[-+]?[0-9][0-9_]*\\.[0-9_]*|\\.[0-9][0-9_]*)(?:[eE][-+][0-9]+)?|[-+]?[0-9][0-9_]*(?::[0-5]?[0-9])++\\.[0-9_]*");

    private Scalars() {}

    /** Gives the value of unquoted text: {@code yes} is true, {@code 010} is 8, and {@code 1e3} stays text. */
    public static @Nullable Object resolve(String text) {
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> null;
            case "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON" -> true;
            case "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF" -> false;
            case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF" -> Double.POSITIVE_INFINITY;
            case "-.inf", "-.Inf", "-.INF" -> Double.NEGATIVE_INFINITY;
            case ".nan", ".NaN", ".NAN" -> Double.NaN;
            default -> numberOrText(text);
        };
    }

    /** Gives a whole number in its canonical type: Long wherever it fits. */
    public static Number narrow(BigInteger number) {
        return number.bitLength() < Long.SIZE ? (Number) number.longValue() : number;
    }

    private static Object numberOrText(String text) {
        if ("+-.0123456789".indexOf(text.charAt(0)) < 0 || text.length() > MAX_NUMBER_LENGTH) {
            return text;
        }
        boolean negative = text.charAt(0) == '-';
        String digits =
                text.substring(negative || text.charAt(0) == '+' ? 1 : 0).replace("_", "");
        if (INTEGER.matcher(text).matches()) {
            BigInteger magnitude = integer(digits);
            return narrow(negative ? magnitude.negate() : magnitude);
        }
        if (FLOAT.matcher(text).matches()) {
            double magnitude = 0;
            for (String part : digits.split(":", -1)) {
                magnitude = magnitude * 60 + Double.parseDouble(part);
            }
            return negative ? -magnitude : magnitude;
        }
        return text;
    }

    private static BigInteger integer(String digits) {
        if (digits.startsWith("0b") || digits.startsWith("0x")) {
            return new BigInteger(digits.substring(2), digits.charAt(1) == 'b' ? 2 : 16);
        }
        if (digits.startsWith("0")) {
            return new BigInteger(digits, 8);
        }
        BigInteger sum = BigInteger.ZERO;
        for (String part : digits.split(":", -1)) {
            sum = sum.multiply(BigInteger.valueOf(60)).add(new BigInteger(part));
        }
        return sum;
    }
}
