package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;

import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Run;
import java.util.List;

/** Gives each path a colour, a dash and a marker, the same in every chart, any one of which tells it apart. */
record Legend(List<String> paths) {
    private static final List<String> MARKERS = List.of(
            "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
            "m-3-3h6v6h-6z",
            "m0-4.5l4 7.5h-8z",
            "m0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z");

    static Legend of(Run run) {
        return new Legend(
                run.measurements().stream().map(Measurement::path).distinct().toList());
    }

    /** The class that the style sheet colours and dashes. */
    String style(String path) {
        return "path" + place(path);
    }

    Element marker(String path, double x, double y) {
        return tag("path")
                .styled("marker")
                .with("d", "M" + Element.number(x) + " " + Element.number(y) + MARKERS.get(place(path)));
    }

    Element key(Measurement measurement) {
        String path = measurement.path();
        Element sample = tag("svg")
                .styled(style(path))
                .with("width", 34)
                .with("height", 12)
                .with("aria-hidden", "true")
                .add(HtmlBlocks.line(0, 6, 34, 6).styled("curve"), marker(path, 17, 6));
        return tag("span").add(sample).text(name(measurement));
    }

    /** A chart must not show an unproven number as if it were the path's. */
    static String name(Measurement measurement) {
        return measurement.path()
                + switch (measurement.proof()) {
                    case PROVEN -> "";
                    case UNKNOWN -> " (not proven)";
                    case CONTRADICTED -> " (contradicted)";
                };
    }

    private int place(String path) {
        return Math.floorMod(paths.indexOf(path), MARKERS.size());
    }
}
