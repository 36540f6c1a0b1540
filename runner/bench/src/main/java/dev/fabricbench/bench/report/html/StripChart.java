package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;

import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.Interval;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A drawing one line high, placed in percent so that it stretches to any width while its marks keep their size. */
final class StripChart {
    private static final double MIDDLE = 11;
    private static final int MOST_DECADES = 5;

    private final Axis axis;
    private final Element svg;

    StripChart(Axis axis, String style) {
        this.axis = axis;
        this.svg = tag("svg").styled("strip " + style).with("aria-hidden", "true");
        axis.ticks().forEach(tick -> svg.add(line(tick, 0, tick, 2 * MIDDLE).styled("grid")));
    }

    /** The numbers under a stack of strips. */
    static Element ruler(Axis axis, DoubleFunction<String> label) {
        int stride = axis.logarithmic() ? 1 + axis.ticks().size() / MOST_DECADES : 1;
        return tag("svg")
                .styled("strip ruler")
                .with("aria-hidden", "true")
                .add(IntStream.range(0, axis.ticks().size())
                        .filter(place -> place % stride == 0)
                        .mapToObj(axis.ticks()::get)
                        .map(tick -> tag("text", label.apply(tick))
                                .with("x", percent(axis, tick))
                                .with("y", 14)
                                .with(
                                        "text-anchor",
                                        tick <= axis.low() ? "start" : tick >= axis.high() ? "end" : "middle")));
    }

    StripChart bar(double from, double to) {
        svg.add(line(from, MIDDLE, to, MIDDLE).styled("bar"));
        return this;
    }

    StripChart whisker(Interval interval) {
        svg.add(line(interval.low(), MIDDLE, interval.high(), MIDDLE).styled("range"));
        Stream.of(interval.low(), interval.high())
                .forEach(end -> svg.add(line(end, MIDDLE - 4, end, MIDDLE + 4).styled("range")));
        return this;
    }

    StripChart mark(double value) {
        svg.add(line(value, 0, value, 2 * MIDDLE).styled("mark"));
        return this;
    }

    void dot(double value, boolean outlier) {
        svg.add(tag("circle")
                .styled(outlier ? "dot outlier" : "dot")
                .with("cx", percent(axis, value))
                .with("cy", MIDDLE)
                .with("r", 3.5));
    }

    Element element() {
        return svg;
    }

    private Element line(double from, double y1, double to, double y2) {
        return tag("line")
                .with("x1", percent(axis, from))
                .with("y1", y1)
                .with("x2", percent(axis, to))
                .with("y2", y2);
    }

    private static String percent(Axis axis, double value) {
        return Element.number(100 * axis.place(value)) + "%";
    }
}
