package dev.fabricbench.bench.tool.imb;

import dev.fabricbench.bench.parse.ToolOutput;
import dev.fabricbench.bench.results.Interval;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Works out IMB's megabyte, which went from 2^20 to 10^6 bytes under the same column heading. */
final class ImbMegabyte {
    static final String COLUMN = "Mbytes/sec";

    private static final double DECIMAL = 1e6;
    private static final double BINARY = 1 << 20;
    private static final double ROUNDING = 0.005;

    /** Releases were numbered 2.3 to 4.1 before they took the year's name. */
    private static final Pattern NUMBERED_RELEASE = Pattern.compile("MPI Benchmarks?(?: Suite)? V?[1-4]\\.\\d");

    private ImbMegabyte() {}

    /** The rows decide; only where their rounding hides the difference does the version. */
    static double in(List<ImbTable> tables, ToolOutput output) {
        int votes = tables.stream()
                .flatMapToInt(table -> table.rows().stream()
                        .mapToInt(row -> Boolean.compare(agrees(table, row, BINARY), agrees(table, row, DECIMAL))))
                .sum();
        boolean binary = votes == 0 ? output.find(NUMBERED_RELEASE).findAny().isPresent() : votes > 0;
        return binary ? BINARY : DECIMAL;
    }

    /** Sendrecv counts a row's bytes twice and Exchange four times. */
    private static boolean agrees(ImbTable table, List<String> row, double megabyte) {
        double bytes = number(table, row, ImbTable.BYTES).orElse(0.0);
        double printed = number(table, row, COLUMN).orElse(0.0);
        double microseconds = number(table, row, "t[usec]")
                .or(() -> number(table, row, "t_max[usec]"))
                .or(() -> number(table, row, "Msg/sec").map(rate -> 1e6 / rate))
                .orElse(0.0);
        double least = (printed - ROUNDING) * megabyte * (microseconds - ROUNDING) / 1e6;
        double most = (printed + ROUNDING) * megabyte * (microseconds + ROUNDING) / 1e6;
        return IntStream.of(1, 2, 4)
                .anyMatch(times -> new Interval(least * 0.999, most * 1.001).contains(times * bytes));
    }

    private static Optional<Double> number(ImbTable table, List<String> row, String column) {
        return table.cell(row, column).map(Double::valueOf);
    }
}
