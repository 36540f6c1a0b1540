package dev.fabricbench.bench.results;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;

/** A unit to show values in, such as Gb/s, and how many stored units one of it is. */
public record Scale(String symbol, double size) {
    private static final MathContext THREE_DIGITS = new MathContext(3, RoundingMode.HALF_EVEN);
    private static final Map<Unit, List<Scale>> SCALES = Map.of(
            Unit.SECONDS, List.of(new Scale("s", 1), new Scale("ms", 1e-3), new Scale("us", 1e-6)),
            Unit.BYTES_PER_SECOND,
                    List.of(new Scale("Gb/s", 1e9 / 8), new Scale("Mb/s", 1e6 / 8), new Scale("kb/s", 1e3 / 8)),
            Unit.PER_SECOND, List.of(new Scale("M/s", 1e6), new Scale("k/s", 1e3), new Scale("/s", 1)),
            Unit.COUNT, List.of(new Scale("", 1)));

    /** The largest unit in which the value is at least 1. */
    public static Scale fitting(double value, Unit unit) {
        List<Scale> scales = of(unit);
        return scales.stream()
                .filter(scale -> value / scale.size >= 0.9995)
                .findFirst()
                .orElse(scales.get(scales.size() - 1));
    }

    private static List<Scale> of(Unit unit) {
        return SCALES.getOrDefault(unit, List.of(new Scale(unit.symbol(), 1)));
    }

    /** A number to three significant digits, or whole if it has more. */
    public static String digits(double number) {
        if (number == 0 || Math.abs(number) >= 1000) {
            return Long.toString(Math.round(number));
        }
        BigDecimal rounded = BigDecimal.valueOf(number).round(THREE_DIGITS);
        return rounded.setScale(rounded.scale() + 3 - rounded.precision()).toPlainString();
    }

    /** The value in this unit, without the symbol. */
    public String number(double value) {
        return digits(value / size);
    }

    public String format(double value) {
        return withSymbol(number(value));
    }

    public String format(Interval interval) {
        return withSymbol(number(interval.low()) + " to " + number(interval.high()));
    }

    private String withSymbol(String number) {
        return (number + " " + symbol).strip();
    }
}
