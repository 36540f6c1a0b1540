package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;

import dev.fabricbench.bench.report.markup.Element;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shaded cells in named rows and columns. As many names are written as fit, and the marked ones first. */
final class CellGrid {
    private static final double SIDE = 640;
    private static final double LARGEST_CELL = 44;
    private static final double LINE_HEIGHT = 15;
    private static final double LETTER_WIDTH = 7.5;
    private static final int LONGEST_NAME = 22;

    private final List<String> rows;
    private final List<String> columns;
    private final Set<String> marked;
    private final @Nullable Shade[][] cells;
    private final double width;
    private final double height;
    private final double left;
    private final double top;

    private CellGrid(List<String> rows, List<String> columns, Set<String> marked, double width, double height) {
        this.rows = rows;
        this.columns = columns;
        this.marked = marked;
        this.cells = new Shade[rows.size()][columns.size()];
        this.width = width;
        this.height = height;
        this.left = margin(rows);
        this.top = margin(columns);
    }

    /** The same names down and across. */
    static CellGrid square(List<String> names, Set<String> marked) {
        double cell = Math.min(LARGEST_CELL, SIDE / Math.max(1, names.size()));
        return new CellGrid(names, names, marked, cell, cell);
    }

    /** Rows that are high enough for their names. A column's name may be empty. */
    static CellGrid strips(List<String> rows, List<String> columns, Set<String> marked) {
        return new CellGrid(
                rows, columns, marked, Math.min(LARGEST_CELL, SIDE / Math.max(1, columns.size())), LINE_HEIGHT);
    }

    void put(int row, int column, Shade shade) {
        cells[row][column] = shade;
    }

    /** The drawing, and its legend. */
    Stream<Element> elements(String description) {
        Map<Integer, Double> down = places(rows, top, height);
        Map<Integer, Double> across = places(columns, left, width);
        double wide = across.values().stream().reduce(left + width * columns.size(), Math::max) + LINE_HEIGHT;
        double high = down.values().stream().reduce(top + height * rows.size(), Math::max) + LINE_HEIGHT / 2;
        Map<Shade, StringBuilder> outlines = outlines();
        Element svg = tag("svg")
                .styled("heat")
                .with("viewBox", "0 0 " + Element.number(wide) + " " + Element.number(high))
                .with("width", wide)
                .with("role", "img")
                .with("aria-label", description)
                .add(tag("g").with(
                                "transform",
                                "translate(" + Element.number(left) + " " + Element.number(top) + ") scale(" + width
                                        + " " + height + ")")
                        .add(outlines.entrySet().stream()
                                .map(shade -> tag("path")
                                        .styled("shade-" + shade.getKey().label())
                                        .with("d", shade.getValue().toString()))))
                .add(down.entrySet().stream()
                        .map(place -> name(rows.get(place.getKey()), left - 6, place.getValue(), "end")))
                .add(across.entrySet().stream()
                        .map(place -> name(columns.get(place.getKey()), 6 - top, place.getValue(), "start")
                                .with("transform", "rotate(-90)")));
        return Stream.of(svg, Shade.legend(outlines.keySet()));
    }

    /** One outline for each shade, with narrow neighbours joined, keeps many thousands of cells small. */
    private Map<Shade, StringBuilder> outlines() {
        Map<Shade, StringBuilder> outlines = new EnumMap<>(Shade.class);
        boolean apart = width >= LINE_HEIGHT;
        String tall = height >= LINE_HEIGHT ? ".93" : "1";
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0, end; column < columns.size(); column = end) {
                Shade shade = cells[row][column];
                end = column + 1;
                while (!apart && end < columns.size() && cells[row][end] == shade) {
                    end++;
                }
                if (shade != null) {
                    String wide = apart ? ".93" : Integer.toString(end - column);
                    outlines.computeIfAbsent(shade, first -> new StringBuilder())
                            .append("M" + column + " " + row + "h" + wide + "v" + tall + "h-" + wide + "z");
                }
            }
        }
        return outlines;
    }

    /** Where names go along an axis: the marked first, pushed apart if they are neighbours, then others as they fit. */
    private Map<Integer, Double> places(List<String> names, double margin, double cell) {
        Map<Integer, Double> places = new TreeMap<>();
        TreeSet<Double> taken = new TreeSet<>();
        double free = 0;
        for (int index = 0; index < names.size(); index++) {
            double middle = margin + cell * (index + 0.5);
            if (marked.contains(names.get(index)) && free - middle <= 2 * LINE_HEIGHT) {
                double place = Math.max(free, middle);
                places.put(index, place);
                taken.add(place);
                free = place + LINE_HEIGHT;
            }
        }
        for (int index = 0; index < names.size(); index++) {
            double middle = margin + cell * (index + 0.5);
            boolean hasRoom = taken.subSet(middle - LINE_HEIGHT + 0.01, middle + LINE_HEIGHT - 0.01)
                    .isEmpty();
            if (hasRoom && !names.get(index).isEmpty() && !places.containsKey(index)) {
                places.put(index, middle);
                taken.add(middle);
            }
        }
        return places;
    }

    private Element name(String name, double x, double middle, String anchor) {
        return HtmlBlocks.label(shortened(name), x, middle + 4, anchor)
                .styled(marked.contains(name) ? "blamed" : "host");
    }

    private static double margin(List<String> names) {
        return 12
                + LETTER_WIDTH
                        * names.stream()
                                .mapToInt(name -> shortened(name).length())
                                .max()
                                .orElse(0);
    }

    /** Long names differ at their end. */
    private static String shortened(String name) {
        return name.length() <= LONGEST_NAME ? name : "\u2026" + name.substring(name.length() - LONGEST_NAME + 1);
    }
}
