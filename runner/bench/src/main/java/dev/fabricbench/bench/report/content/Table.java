package dev.fabricbench.bench.report.content;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Rows of plain text under headings, which each format escapes and lays out in its own way. */
public record Table(List<Column> columns, List<Row> rows) {
    /** A heading; numbers are set flush right. */
    public record Column(String heading, boolean numeric) {
        public static Column text(String heading) {
            return new Column(heading, false);
        }

        public static Column number(String heading) {
            return new Column(heading, true);
        }
    }

    /**
     * One cell for each column.
     *
     * @param group the caption that neighbouring rows share; empty for none
     */
    public record Row(String group, List<String> cells) {
        public static Row of(String group, String... cells) {
            return new Row(group, List.of(cells));
        }
    }

    /** The rows by caption, in the order of their first rows. */
    public Map<String, List<Row>> groups() {
        return rows.stream().collect(groupingBy(Row::group, LinkedHashMap::new, toList()));
    }

    public Table withoutEmptyColumns() {
        List<Integer> used = IntStream.range(0, columns.size())
                .filter(place ->
                        rows.stream().anyMatch(row -> !row.cells().get(place).isEmpty()))
                .boxed()
                .toList();
        return new Table(
                used.stream().map(columns::get).toList(),
                rows.stream()
                        .map(row -> new Row(
                                row.group(), used.stream().map(row.cells()::get).toList()))
                        .toList());
    }
}
