package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.report.content.ResultTables;
import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Interval;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Scale;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** One figure against message size: a curve for each path, with its intervals. */
final class SizeChart {
    private static final double WIDTH = 420;
    private static final double HEIGHT = 250;
    private static final double LEFT = 66;
    private static final double RIGHT = WIDTH - 28;
    private static final double TOP = 12;
    private static final double BOTTOM = HEIGHT - 28;
    private static final int MOST_SIZE_LABELS = 6;
    private static final double WIDEST_LINEAR_RATIO = 30;

    private final List<Measurement> points;
    private final Legend legend;
    private final List<Long> sizes;
    private final Scale scale;
    private final Axis axis;

    /** The points are of one curve's figure, at two or more sizes. */
    SizeChart(List<Measurement> points, Legend legend) {
        this.points =
                points.stream().sorted(Comparator.comparing(SizeChart::bytes)).toList();
        this.legend = legend;
        this.sizes = this.points.stream().map(SizeChart::bytes).distinct().toList();
        Interval values = Interval.spanning(points.stream()
                .flatMap(point -> Stream.of(point.median(), point.low(), point.high()))
                .filter(Objects::nonNull)
                .toList());
        Metric metric = points.get(0).metric();
        boolean logarithmic =
                !metric.higherIsBetter() && values.low() > 0 && values.high() > WIDEST_LINEAR_RATIO * values.low();
        this.scale = Scale.fitting(values.high(), metric.unit());
        this.axis = logarithmic ? Axis.logarithmic(values) : Axis.linear(values.high(), scale.size());
    }

    Element element() {
        Measurement first = points.get(0);
        String caption = first.figure().atAnySize() + " by message size"
                + (first.parameters().isEmpty() ? "" : ", " + first.key().settings());
        Collection<List<Measurement>> curves = points.stream()
                .collect(groupingBy(Measurement::path, LinkedHashMap::new, toList()))
                .values();
        Element svg = tag("svg")
                .styled("chart")
                .with("viewBox", "0 0 " + Element.number(WIDTH) + " " + Element.number(HEIGHT))
                .with("role", "img")
                .with("aria-label", caption)
                .add(axis.ticks().stream().flatMap(this::valueTick))
                .add(sizeTicks())
                .add(curves.stream().map(this::curve));
        return HtmlBlocks.figure(caption)
                .add(svg)
                .add(tag("p").styled("legend").add(curves.stream().map(curve -> legend.key(curve.get(0)))))
                .add(tag(
                                "p",
                                (first.metric().higherIsBetter() ? "Higher" : "Lower") + " is better."
                                        + (points.stream()
                                                        .anyMatch(point ->
                                                                point.interval().isPresent())
                                                ? " Whiskers are 95% intervals."
                                                : ""))
                        .styled("quiet"));
    }

    private Stream<Element> valueTick(double value) {
        Scale unit = axis.logarithmic() ? Scale.fitting(value, points.get(0).unit()) : scale;
        String text = Axis.label(value / unit.size()) + (value == 0 ? "" : " " + unit.symbol());
        return Stream.of(
                HtmlBlocks.line(LEFT, y(value), RIGHT + 8, y(value)).styled("grid"),
                HtmlBlocks.label(text, LEFT - 6, y(value) + 4, "end"));
    }

    /** From the largest size down, as many as have room. */
    private Stream<Element> sizeTicks() {
        List<Element> ticks = new ArrayList<>();
        double taken = Double.POSITIVE_INFINITY;
        for (int place = sizes.size() - 1; place >= 0; place--) {
            double x = x(sizes.get(place));
            if (taken - x >= (RIGHT - LEFT) / MOST_SIZE_LABELS) {
                ticks.add(HtmlBlocks.line(x, BOTTOM, x, BOTTOM + 5).styled("grid"));
                ticks.add(HtmlBlocks.label(ByteSizes.exact(sizes.get(place)), x, BOTTOM + 19, "middle"));
                taken = x;
            }
        }
        return ticks.stream();
    }

    private Element curve(List<Measurement> curve) {
        String path = curve.get(0).path();
        Element group = tag("g").styled(legend.style(path));
        StringBuilder outline = new StringBuilder();
        long previous = 0;
        for (Measurement point : curve) {
            double x = x(bytes(point));
            // Nothing was measured between an empty message and the next size, so no line joins them.
            outline.append(previous == 0 ? "M" : "L")
                    .append(Element.number(x))
                    .append(' ')
                    .append(Element.number(y(point.median())));
            previous = bytes(point);
            point.interval().ifPresent(interval -> group.add(whisker(x, interval)));
            group.add(legend.marker(path, x, y(point.median()))
                    .add(tag(
                            "title",
                            path + " at " + ByteSizes.exact(bytes(point)) + ": " + ResultTables.value(point))));
        }
        return group.add(tag("path").styled("curve").with("d", outline.toString()));
    }

    private Element whisker(double x, Interval interval) {
        return tag("path")
                .styled("whisker")
                .with(
                        "d",
                        "M" + Element.number(x - 3) + " " + Element.number(y(interval.low())) + "h6h-3V"
                                + Element.number(y(interval.high())) + "h3h-6");
    }

    private double x(long bytes) {
        double first = octave(sizes.get(0));
        return LEFT
                + 10
                + (RIGHT - LEFT - 10) * (octave(bytes) - first) / (octave(sizes.get(sizes.size() - 1)) - first);
    }

    /** An empty message stands one step left of the smallest real one. */
    private double octave(long bytes) {
        return bytes == 0 ? octave(sizes.get(1)) - 1 : Math.log((double) bytes) / Math.log(2);
    }

    private double y(double value) {
        return BOTTOM - (BOTTOM - TOP) * axis.place(value);
    }

    private static long bytes(Measurement point) {
        return requireNonNullElse(point.bytes(), 0L);
    }
}
