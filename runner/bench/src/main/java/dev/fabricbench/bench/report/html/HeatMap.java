package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;

import dev.fabricbench.bench.report.content.PairShares;
import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.Labelled;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A sweep as a matrix of senders and receivers, in which a slow node is a dark row or column. */
final class HeatMap {
    private static final double SIDE = 640;
    private static final double LARGEST_CELL = 44;
    private static final double LINE_HEIGHT = 15;
    private static final double LETTER_WIDTH = 7.5;
    private static final int LONGEST_NAME = 22;

    /** Darker is worse, so the map reads without colour. */
    private enum Shade implements Labelled {
        FINE(0.95, "95% or more"),
        NEAR(0.85, "85 to 95%"),
        LOW(0.7, "70 to 85%"),
        SLOW(0.4, "40 to 70%"),
        WORST(0, "under 40%"),
        FAILED(Double.NEGATIVE_INFINITY, "failed");

        private final double least;
        private final String words;

        Shade(double least, String words) {
            this.least = least;
            this.words = words;
        }

        static Shade of(double share) {
            return Stream.of(values())
                    .filter(shade -> share >= shade.least)
                    .findFirst()
                    .orElse(FAILED);
        }
    }

    private final List<String> hosts;
    private final Set<String> blamed;
    private final double cell;
    private final double margin;

    HeatMap(List<String> hosts, Set<String> blamed) {
        this.hosts = hosts;
        this.blamed = blamed;
        this.cell = Math.min(LARGEST_CELL, SIDE / Math.max(1, hosts.size()));
        this.margin = 12
                + LETTER_WIDTH
                        * hosts.stream()
                                .mapToInt(host -> shortened(host).length())
                                .max()
                                .orElse(0);
    }

    Element element(String caption, PairShares pairs) {
        Map<String, Double> places = places();
        String side =
                Element.number(places.values().stream().reduce(margin + cell * hosts.size(), Math::max) + LINE_HEIGHT);
        Element svg = tag("svg")
                .styled("heat")
                .with("viewBox", "0 0 " + side + " " + side)
                .with("width", side)
                .with("role", "img")
                .with("aria-label", caption)
                .add(cells(pairs.shares()))
                .add(names(places));
        return HtmlBlocks.figure(caption)
                .add(
                        svg,
                        tag("p").styled("legend").add(Stream.of(Shade.values()).map(HeatMap::key)),
                        tag(
                                        "p",
                                        "Rows send to columns. A cell is its pair's worst rail, as retested if it was, against"
                                                + " the " + pairs.good()
                                                + " of good pairs. A blank one was not measured, or a rail of its node only ever failed.")
                                .styled("quiet"));
    }

    /** One outline for each shade keeps 16,000 cells small. */
    private Stream<Element> cells(Map<List<String>, Double> shares) {
        Map<Shade, StringBuilder> outlines = new TreeMap<>();
        String size = cell >= LINE_HEIGHT ? ".94" : "1";
        shares.forEach((pair, share) -> {
            if (pair.size() == 2 && hosts.containsAll(pair)) {
                Shade shade = Shade.of(share);
                outlines.computeIfAbsent(shade, first -> new StringBuilder())
                        .append("M" + hosts.indexOf(pair.get(1)) + " " + hosts.indexOf(pair.get(0)) + "h" + size + "v"
                                + size + "h-" + size + "z");
            }
        });
        return Stream.of(tag("g").with(
                        "transform",
                        "translate(" + Element.number(margin) + " " + Element.number(margin) + ") scale(" + cell + ")")
                .add(outlines.entrySet().stream()
                        .map(shade -> tag("path")
                                .styled("shade-" + shade.getKey().label())
                                .with("d", shade.getValue().toString()))));
    }

    /** Where names go along an axis: the blamed first, pushed apart if they are neighbours, then others as they fit. */
    private Map<String, Double> places() {
        Map<String, Double> places = new LinkedHashMap<>();
        double free = 0;
        for (String host : hosts.stream().filter(blamed::contains).toList()) {
            if (free - middle(host) <= 2 * LINE_HEIGHT) {
                double place = Math.max(free, middle(host));
                places.put(host, place);
                free = place + LINE_HEIGHT;
            }
        }
        for (String host : hosts) {
            if (places.values().stream().allMatch(taken -> Math.abs(taken - middle(host)) >= LINE_HEIGHT)) {
                places.putIfAbsent(host, middle(host));
            }
        }
        return places;
    }

    private double middle(String host) {
        return margin + cell * (hosts.indexOf(host) + 0.5);
    }

    private Stream<Element> names(Map<String, Double> places) {
        return places.entrySet().stream().flatMap(place -> {
            String name = shortened(place.getKey());
            String style = blamed.contains(place.getKey()) ? "blamed" : "host";
            double baseline = place.getValue() + 4;
            return Stream.of(
                    HtmlBlocks.label(name, margin - 6, baseline, "end").styled(style),
                    HtmlBlocks.label(name, 6 - margin, baseline, "start")
                            .styled(style)
                            .with("transform", "rotate(-90)"));
        });
    }

    private static Element key(Shade shade) {
        return tag("span")
                .add(tag("svg")
                        .with("width", 14)
                        .with("height", 14)
                        .with("aria-hidden", "true")
                        .add(tag("rect")
                                .styled("shade-" + shade.label())
                                .with("width", 14)
                                .with("height", 14)))
                .text(shade.words);
    }

    /** Long names differ at their end. */
    private static String shortened(String host) {
        return host.length() <= LONGEST_NAME ? host : "\u2026" + host.substring(host.length() - LONGEST_NAME + 1);
    }
}
