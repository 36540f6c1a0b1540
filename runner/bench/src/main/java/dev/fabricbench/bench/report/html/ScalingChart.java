package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.report.content.ResultTables;
import dev.fabricbench.bench.report.content.ScalingCurve;
import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Scale;
import dev.fabricbench.bench.results.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** One figure against the count of nodes or ranks, beside its ideal and with the efficiency at each point. */
final class ScalingChart {
    private static final double WIDTH = 420;
    private static final double HEIGHT = 250;
    private static final double LEFT = 92;
    private static final double RIGHT = WIDTH - 28;
    private static final double TOP = 22;
    private static final double BOTTOM = HEIGHT - 28;
    private static final double LABEL_WIDTH = 34;

    private final ScalingCurve curve;
    private final Scale scale;
    private final Axis axis;

    ScalingChart(ScalingCurve curve) {
        this.curve = curve;
        double largest = curve.points().stream()
                .mapToDouble(point -> Math.max(curve.ideal(point), requireNonNullElse(point.high(), point.median())))
                .max()
                .orElseThrow();
        this.scale = Scale.fitting(largest, curve.first().unit());
        this.axis = Axis.linear(largest, scale.size());
    }

    Element element() {
        String caption = curve.name() + ": " + curve.first().figure().measure() + " by "
                + curve.axis().replace('_', ' ');
        Element svg = tag("svg")
                .styled("chart")
                .with("viewBox", "0 0 " + Element.number(WIDTH) + " " + Element.number(HEIGHT))
                .with("role", "img")
                .with("aria-label", caption)
                .add(axis.ticks().stream()
                        .flatMap(value -> Stream.of(
                                HtmlBlocks.line(LEFT, y(value), RIGHT + 8, y(value))
                                        .styled("grid"),
                                HtmlBlocks.label(
                                        Axis.label(value / scale.size()) + (value == 0 ? "" : " " + scale.symbol()),
                                        LEFT - 6,
                                        y(value) + 4,
                                        "end"))))
                .add(tag("g").styled("path1").add(line(curve::ideal)))
                .add(tag("g").styled("path0")
                        .add(line(Measurement::median))
                        .add(curve.points().stream().flatMap(this::mark)))
                .add(labels());
        return HtmlBlocks.figure(caption)
                .add(svg)
                .add(tag(
                                "p",
                                (curve.first().metric().higherIsBetter() ? "Higher" : "Lower")
                                        + " is better. The dashed line is ideal, and the percentages are efficiencies.")
                        .styled("quiet"));
    }

    private Element line(ToDoubleFunction<Measurement> value) {
        return tag("path")
                .styled("curve")
                .with(
                        "d",
                        curve.points().stream()
                                .map(point ->
                                        Element.number(x(point)) + " " + Element.number(y(value.applyAsDouble(point))))
                                .collect(joining("L", "M", "")));
    }

    private Stream<Element> mark(Measurement point) {
        Element dot = tag("circle")
                .styled("marker")
                .with("cx", x(point))
                .with("cy", y(point.median()))
                .with("r", 3.5)
                .add(tag("title", curve.count(point) + ": " + ResultTables.value(point)));
        return Stream.concat(
                point.interval().stream()
                        .map(span -> HtmlBlocks.line(x(point), y(span.low()), x(point), y(span.high()))
                                .styled("whisker")),
                Stream.of(dot));
    }

    /** From the largest count down, as many as have room. */
    private Stream<Element> labels() {
        List<Element> labels = new ArrayList<>();
        double taken = Double.POSITIVE_INFINITY;
        for (int place = curve.points().size() - 1; place >= 0; place--) {
            Measurement point = curve.points().get(place);
            if (taken - x(point) >= LABEL_WIDTH) {
                taken = x(point);
                // On the side away from the ideal's line.
                double height = curve.ideal(point) > point.median()
                        ? y(requireNonNullElse(point.low(), point.median())) + 16
                        : y(requireNonNullElse(point.high(), point.median())) - 8;
                labels.add(HtmlBlocks.label(Integer.toString(curve.count(point)), taken, BOTTOM + 19, "middle"));
                labels.add(HtmlBlocks.label(Words.percent(curve.efficiency(point)), taken, height, "middle"));
            }
        }
        return labels.stream();
    }

    /** Counts usually double, so they are spaced by their logarithm. */
    private double x(Measurement point) {
        double first = curve.count(curve.first());
        double last = curve.count(curve.points().get(curve.points().size() - 1));
        return LEFT + 20 + (RIGHT - LEFT - 20) * Math.log(curve.count(point) / first) / Math.log(last / first);
    }

    private double y(double value) {
        return BOTTOM - (BOTTOM - TOP) * axis.place(value);
    }
}
