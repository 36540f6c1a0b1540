package dev.fabricbench.bench.report.html;

import dev.fabricbench.bench.results.Interval;
import dev.fabricbench.bench.results.Scale;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A range of values with round ends, and where a value lies on it. */
record Axis(double low, double high, boolean logarithmic, List<Double> ticks) {
    private static final int MOST_TICKS = 6;

    /** From zero, so that lengths compare, with ticks that are round in the unit shown. */
    static Axis linear(double largest, double unit) {
        double top = largest > 0 ? largest : unit;
        double decade = unit * Math.pow(10, Math.floor(Math.log10(top / unit)) - 1);
        double step = DoubleStream.of(2, 5, 10, 20)
                .map(factor -> factor * decade)
                .filter(size -> top / size < MOST_TICKS - 1)
                .findFirst()
                .orElse(20 * decade);
        List<Double> ticks = IntStream.rangeClosed(0, (int) Math.ceil(top / step))
                .mapToObj(tick -> tick * step)
                .toList();
        return new Axis(0, ticks.get(ticks.size() - 1), false, ticks);
    }

    /** Whole decades around positive values. */
    static Axis logarithmic(Interval values) {
        int first = (int) Math.floor(Math.log10(values.low()));
        int last = Math.max(first + 1, (int) Math.ceil(Math.log10(values.high())));
        List<Double> ticks = IntStream.rangeClosed(first, last)
                .mapToObj(power -> Math.pow(10, power))
                .toList();
        return new Axis(ticks.get(0), ticks.get(ticks.size() - 1), true, ticks);
    }

    /** From 0 at the low end to 1 at the high end. */
    double place(double value) {
        return logarithmic ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
    }

    /** A tick's number without trailing zeros. */
    static String label(double tick) {
        return new BigDecimal(Scale.digits(tick)).stripTrailingZeros().toPlainString();
    }
}
