package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;

import dev.fabricbench.bench.report.content.ResultTables;
import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Scale;
import java.util.List;
import java.util.stream.IntStream;

/** Every launch of one figure as a dot, a row for each path. */
final class LaunchChart {
    private LaunchChart() {}

    static Element of(List<Measurement> paths, Legend legend) {
        Measurement first = paths.get(0);
        double largest =
                paths.stream().flatMap(path -> path.launches().stream()).reduce(0.0, Math::max);
        Scale scale = Scale.fitting(largest, first.unit());
        Axis axis = Axis.linear(largest, scale.size());
        Element figure = HtmlBlocks.figure(first.figure() + ", launch by launch");
        for (Measurement path : paths) {
            StripChart strip = new StripChart(axis, legend.style(path.path())).bar(0, path.median());
            IntStream.range(0, path.launches().size())
                    .forEach(place -> strip.dot(
                            path.launches().get(place), path.outliers().contains(place)));
            figure.add(
                    tag("p").styled("strip-label")
                            .add(
                                    tag(
                                            "span",
                                            Legend.name(path)
                                                    + (path.parameters().isEmpty()
                                                            ? ""
                                                            : " " + path.key().settings())),
                                    tag("b", ResultTables.value(path))),
                    strip.element());
        }
        boolean outliers = paths.stream().anyMatch(path -> !path.outliers().isEmpty());
        return figure.add(
                StripChart.ruler(
                        axis, tick -> Axis.label(tick / scale.size()) + (tick == 0 ? " " + scale.symbol() : "")),
                tag("p", "Bars end at the median." + (outliers ? " Hollow dots are outliers, which still count." : ""))
                        .styled("quiet"));
    }
}
