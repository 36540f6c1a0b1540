package dev.fabricbench.bench.report.terminal;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.report.content.Table;
import dev.fabricbench.bench.results.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays a table out in columns of spaces. */
public final class TextTable {
    private static final String GAP = "  ";

    private TextTable() {}

    public static List<String> lines(Table table) {
        if (table.rows().isEmpty()) {
            return List.of();
        }
        List<String> headings =
                table.columns().stream().map(Table.Column::heading).toList();
        int[] widths = IntStream.range(0, headings.size())
                .map(place -> Stream.concat(
                                Stream.of(headings), table.rows().stream().map(Table.Row::cells))
                        .mapToInt(cells -> Words.plain(cells.get(place)).length())
                        .max()
                        .orElseThrow())
                .toArray();
        String indent = table.rows().get(0).group().isEmpty() ? GAP : GAP + GAP;
        List<String> lines = new ArrayList<>(List.of(indent + line(table, headings, widths)));
        table.groups().forEach((caption, rows) -> {
            if (!caption.isEmpty()) {
                lines.add(GAP + Words.plain(caption));
            }
            rows.forEach(row -> lines.add(indent + line(table, row.cells(), widths)));
        });
        return lines;
    }

    private static String line(Table table, List<String> cells, int[] widths) {
        return IntStream.range(0, cells.size())
                .mapToObj(place -> {
                    String cell = Words.plain(cells.get(place));
                    String padding = " ".repeat(widths[place] - cell.length());
                    return table.columns().get(place).numeric() ? padding + cell : cell + padding;
                })
                .collect(joining(GAP))
                .stripTrailing();
    }
}
