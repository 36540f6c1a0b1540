package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;

import dev.fabricbench.bench.report.content.Table;
import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.store.RunFile;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tables and other parts that the page's sections share. */
final class HtmlBlocks {
    private static final int LONGEST_UNBROKEN = 20;
    private static final int MOST_FOLDED_ROWS = 2048;
    private static final Set<String> ALARMING =
            Set.of("contradicted", "reject", "failed", "timed out", "at fault", "drifted", "stepped");

    private HtmlBlocks() {}

    static Element table(Table table) {
        return table(table, Integer.MAX_VALUE);
    }

    /** Each cell carries its heading too, for a phone, where rows wrap. */
    static Element table(Table whole, int mostRows) {
        if (whole.rows().isEmpty()) {
            return tag("div");
        }
        Table table =
                new Table(whole.columns(), whole.rows().stream().limit(mostRows).toList());
        Element element = tag("table")
                .add(tag("thead")
                        .add(tag("tr")
                                .add(table.columns().stream()
                                        .map(column -> tag("th", column.heading())
                                                .with("scope", "col")
                                                .styled(alignment(column))))));
        table.groups().forEach((caption, rows) -> {
            Element body = tag("tbody");
            if (!caption.isEmpty()) {
                body.add(tag("tr")
                        .styled("group")
                        .add(tag("th", caption)
                                .with("scope", "rowgroup")
                                .with("colspan", table.columns().size())));
            }
            element.add(body.add(rows.stream().map(row -> row(table.columns(), row.cells()))));
        });
        return tag("div").add(element).add(more(RunFile.NAME, whole.rows().size() - mostRows, "row"));
    }

    /** A long table with its first rows in view, and the others folded. */
    static Element foldedAfter(int rows, Table table, String noun) {
        if (table.rows().size() <= rows) {
            return table(table);
        }
        Table rest = new Table(
                table.columns(), table.rows().subList(rows, table.rows().size()));
        return tag("div")
                .add(
                        table(new Table(table.columns(), table.rows().subList(0, rows))),
                        folded(Words.count(rest.rows().size(), "more " + noun), table(rest, MOST_FOLDED_ROWS)));
    }

    /** Says what was left out, if anything. */
    static Stream<Element> more(String file, int omitted, String noun) {
        return omitted <= 0
                ? Stream.empty()
                : Stream.of(tag("p", file + " has " + Words.count(omitted, "more " + noun) + ".")
                        .styled("quiet"));
    }

    static Element folded(String summary, Element content) {
        return tag("details").add(tag("summary", summary), content);
    }

    static Element figure(String caption) {
        return tag("figure").add(tag("figcaption", caption));
    }

    static Element label(String text, double x, double y, String anchor) {
        return tag("text", text).with("x", x).with("y", y).with("text-anchor", anchor);
    }

    static Element line(double x1, double y1, double x2, double y2) {
        return tag("line").with("x1", x1).with("y1", y1).with("x2", x2).with("y2", y2);
    }

    private static Element row(List<Table.Column> columns, List<String> cells) {
        return tag("tr")
                .add(IntStream.range(0, cells.size())
                        .mapToObj(place -> tag("td", cells.get(place))
                                .with("data-label", columns.get(place).heading())
                                .styled(alignment(columns.get(place)) + emphasis(cells.get(place)))));
    }

    /** Cells break anywhere, for the sake of long ids, which a short one must be spared. */
    private static String emphasis(String cell) {
        return (cell.length() <= LONGEST_UNBROKEN ? " short" : "") + (ALARMING.contains(cell) ? " alarming" : "");
    }

    private static String alignment(Table.Column column) {
        return column.numeric() ? "number" : "text";
    }
}
