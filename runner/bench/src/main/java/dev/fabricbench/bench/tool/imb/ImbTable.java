package dev.fabricbench.bench.tool.imb;

import dev.fabricbench.bench.parse.TableCells;
import dev.fabricbench.bench.parse.ToolOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table of the Intel MPI Benchmarks: its heading, its columns and its whole rows.
 *
 * @param nonAggregate whether it is the second table of a one-sided benchmark, which waits for each transfer
 */
record ImbTable(
        String benchmark,
        @Nullable Integer ranks,
        boolean nonAggregate,
        List<String> columns,
        List<List<String>> rows) {
    static final String BYTES = "#bytes";
    static final String REPETITIONS = "#repetitions";

    private static final Pattern BENCHMARK = Pattern.compile("# Benchmarking (\\S+)");
    private static final Pattern PROCESSES = Pattern.compile("# #processes = (\\d{1,9})\\b");
    private static final Pattern GROUPS = Pattern.compile("\\(\\s*(\\d{1,4}) groups of\\s+(\\d{1,5}) processes");

    /** Lines that are not rows, such as a library's warnings, are skipped wherever they stand. */
    static List<ImbTable> in(ToolOutput output) {
        List<ImbTable> tables = new ArrayList<>();
        String benchmark = "IMB";
        Integer ranks = null;
        boolean nonAggregate = false;
        ImbTable open = null;
        for (String line : output.linesAndTailIf(TableCells::endsInTwoDecimals)) {
            Matcher name = BENCHMARK.matcher(line);
            Matcher processes = PROCESSES.matcher(line);
            Matcher groups = GROUPS.matcher(line);
            List<String> cells = TableCells.of(line);
            if (name.lookingAt()) {
                benchmark = name.group(1);
                ranks = null;
                nonAggregate = false;
                open = null;
            } else if (processes.lookingAt()) {
                ranks = Integer.valueOf(processes.group(1));
            } else if (groups.find()) {
                ranks = Integer.parseInt(groups.group(1)) * Integer.parseInt(groups.group(2));
            } else if (line.startsWith("#") && cells.contains("MODE:")) {
                nonAggregate = cells.contains("NON-AGGREGATE");
            } else if (cells.contains(REPETITIONS)) {
                open = new ImbTable(benchmark, ranks, nonAggregate, cells, new ArrayList<>());
                tables.add(open);
            } else if (open != null && open.fits(cells)) {
                open.rows.add(cells);
            }
        }
        return tables;
    }

    /** Tells a figure from that of the same name in the aggregate table. */
    @Nullable
    String variant(@Nullable String column) {
        if (!nonAggregate) {
            return column;
        }
        return column == null ? "non-aggregate" : column + ", non-aggregate";
    }

    Optional<String> cell(List<String> row, String column) {
        return Optional.of(columns.indexOf(column)).filter(place -> place >= 0).map(row::get);
    }

    private boolean fits(List<String> cells) {
        return cells.size() == columns.size()
                && cells.stream().allMatch(TableCells::isNumber)
                && Stream.of(BYTES, REPETITIONS)
                        .allMatch(column -> cell(cells, column)
                                .map(TableCells::isWholeNumber)
                                .orElse(true));
    }
}
