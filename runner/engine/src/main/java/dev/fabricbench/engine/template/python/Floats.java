package dev.fabricbench.engine.template.python;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Writes floating-point numbers with Python's digits. Every method but {@link #repr} takes a finite magnitude. */
final class Floats {
    private static final int MAX_DIGITS = 17;

    private Floats() {}

    /** Gives the shortest text that reads back as the same number, which Java 17's own does not always. */
    static String repr(double number) {
        if (!Double.isFinite(number)) {
            return Double.isNaN(number) ? "nan" : number > 0 ? "inf" : "-inf";
        }
        double magnitude = Math.abs(number);
        BigDecimal digits = significant(magnitude, 1);
        for (int count = 2; count <= MAX_DIGITS && Double.parseDouble(digits.toString()) != magnitude; count++) {
            digits = significant(magnitude, count);
        }
        String text = plainOrScientific(digits, MAX_DIGITS - 1);
        return (isNegative(number) ? "-" : "") + text + (text.contains(".") || text.contains("e") ? "" : ".0");
    }

    static boolean isNegative(double number) {
        return !Double.isNaN(number) && Math.copySign(1, number) < 0;
    }

    static String fixed(double magnitude, int decimals) {
        return new BigDecimal(magnitude)
                .setScale(decimals, RoundingMode.HALF_EVEN)
                .toPlainString();
    }

    static String scientific(double magnitude, int decimals) {
        return scientific(significant(magnitude, decimals + 1), decimals);
    }

    static String general(double magnitude, int digits) {
        return plainOrScientific(significant(magnitude, digits), digits);
    }

    private static String plainOrScientific(BigDecimal rounded, int firstLargeExponent) {
        BigDecimal number = rounded.stripTrailingZeros();
        boolean plain = exponent(number) >= -4 && exponent(number) < firstLargeExponent;
        return plain ? number.toPlainString() : scientific(number, number.precision() - 1);
    }

    private static String scientific(BigDecimal number, int decimals) {
        int exponent = exponent(number);
        String mantissa = number.scaleByPowerOfTen(-exponent)
                .setScale(decimals, RoundingMode.UNNECESSARY)
                .toPlainString();
        return mantissa + (exponent < 0 ? "e-" : "e+") + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    }

    private static BigDecimal significant(double magnitude, int digits) {
        return new BigDecimal(magnitude).round(new MathContext(digits, RoundingMode.HALF_EVEN));
    }

    private static int exponent(BigDecimal number) {
        return number.precision() - number.scale() - 1;
    }
}
