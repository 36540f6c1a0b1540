package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;
import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.report.content.HistoryTables;
import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.Scale;
import dev.fabricbench.bench.results.history.FigureHistory;
import dev.fabricbench.bench.results.history.History;
import dev.fabricbench.bench.results.history.RunSnapshot;
import dev.fabricbench.bench.results.statistics.LevelChange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One figure run by run, with the change that was found in it and the changes of the set-up. */
final class HistoryChart {
    private static final double WIDTH = 420;
    private static final double HEIGHT = 230;
    private static final double LEFT = 72;
    private static final double RIGHT = WIDTH - 12;
    private static final double TOP = 24;
    private static final double BOTTOM = HEIGHT - 28;
    private static final double MARK_WIDTH = 16;

    private final History history;
    private final FigureHistory figure;
    private final Scale scale;
    private final Axis axis;

    HistoryChart(History history, FigureHistory figure) {
        this.history = history;
        this.figure = figure;
        double largest = figure.entries().stream()
                .flatMap(entry -> Stream.of(
                        entry.point().value(), requireNonNullElse(entry.point().worstValue(), 0.0)))
                .reduce(0.0, Math::max);
        this.scale = Scale.fitting(largest, figure.subject().figure().metric().unit());
        this.axis = Axis.linear(largest, scale.size());
    }

    Element element() {
        String caption = HistoryTables.caption(figure) + ", " + figure.subject().label();
        List<FigureHistory.Entry> entries = figure.entries();
        Element svg = tag("svg")
                .styled("chart")
                .with("viewBox", "0 0 " + Element.number(WIDTH) + " " + Element.number(HEIGHT))
                .with("role", "img")
                .with("aria-label", caption)
                .add(axis.ticks().stream().flatMap(this::tick))
                .add(marks())
                .add(curve("path1", RunSnapshot.Point::worstValue), curve("path0", RunSnapshot.Point::value))
                .add(figure.change().stream().map(this::fitted))
                .add(HtmlBlocks.label(history.when(entries.get(0).run()), LEFT, BOTTOM + 19, "start"));
        if (entries.size() > 1) {
            svg.add(HtmlBlocks.label(history.when(figure.latest().run()), RIGHT, BOTTOM + 19, "end"));
        }
        String notes = (figure.subject().figure().metric().higherIsBetter() ? "Higher" : "Lower") + " is better."
                + (figure.latest().point().worstValue() == null ? "" : " The dashed line is each run's worst node.")
                + (figure.change().isPresent() ? " The thick line is the change that was found." : "");
        return HtmlBlocks.figure(caption).add(svg, tag("p", notes).styled("quiet"));
    }

    private Stream<Element> tick(double value) {
        return Stream.of(
                HtmlBlocks.line(LEFT, y(value), RIGHT, y(value)).styled("grid"),
                HtmlBlocks.label(
                        Axis.label(value / scale.size()) + (value == 0 ? "" : " " + scale.symbol()),
                        LEFT - 6,
                        y(value) + 4,
                        "end"));
    }

    /** A line before the first run with each new set-up, under the number that the page's list gives it. */
    private Stream<Element> marks() {
        List<Element> marks = new ArrayList<>();
        List<History.SetupChange> changes = history.setupChanges();
        double taken = Double.NEGATIVE_INFINITY;
        for (int number = 1; number <= changes.size(); number++) {
            History.SetupChange change = changes.get(number - 1);
            int run = history.runs().indexOf(change.run());
            long place = figure.entries().stream()
                    .filter(entry -> history.runs().indexOf(entry.run()) < run)
                    .count();
            if (place > 0
                    && place < figure.entries().size()
                    && change.run().cluster().equals(figure.cluster())) {
                double x = x(place - 0.5);
                marks.add(
                        HtmlBlocks.line(x, TOP - 6, x, BOTTOM).styled("changed").add(tag("title", change.toString())));
                if (x - taken >= MARK_WIDTH) {
                    marks.add(HtmlBlocks.label(Integer.toString(number), x, TOP - 10, "middle"));
                    taken = x;
                }
            }
        }
        return marks.stream();
    }

    private Element curve(String style, Function<RunSnapshot.Point, @Nullable Double> value) {
        Element group = tag("g").styled(style);
        StringBuilder outline = new StringBuilder();
        for (int place = 0; place < figure.entries().size(); place++) {
            FigureHistory.Entry entry = figure.entries().get(place);
            Double one = value.apply(entry.point());
            if (one != null) {
                outline.append(outline.isEmpty() ? "M" : "L").append(at(place, one));
                group.add(tag("circle")
                        .styled("dot")
                        .with("cx", x(place))
                        .with("cy", y(one))
                        .with("r", 2.5)
                        .add(tag("title", history.when(entry.run()) + ": " + figure.format(one))));
            }
        }
        return group.add(tag("path").styled("curve").with("d", outline.toString()));
    }

    private Element fitted(LevelChange change) {
        return tag("path")
                .styled("fitted " + (figure.course().isWorse() ? "reject" : "accept"))
                .with("d", "M" + at(change.from(), change.before()) + "L" + at(change.to(), change.after()));
    }

    private String at(int place, double value) {
        return Element.number(x(place)) + " " + Element.number(y(value));
    }

    private double x(double place) {
        return LEFT
                + 6
                + (RIGHT - LEFT - 12) * place / Math.max(1, figure.entries().size() - 1);
    }

    private double y(double value) {
        return BOTTOM - (BOTTOM - TOP) * axis.place(value);
    }
}
