package dev.fabricbench.bench.tool.imb;

import dev.fabricbench.bench.parse.FailureSignatures;
import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.parse.TableCells;
import dev.fabricbench.bench.parse.ToolOutput;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the Intel MPI Benchmarks, from version 2.3 on. */
final class ImbParser implements OutputParser {
    private static final Pattern TIME = Pattern.compile("(t(?:_\\w+)?)\\[usec\\]");
    private static final Set<String> PRIMARY_TIMES = Set.of("t", "t_avg", "t_ovrl");

    private static final Pattern TITLE = Pattern.compile("# +Intel ?\\(R\\) MPI Benchmark");
    private static final Pattern TABLE = Pattern.compile("# Benchmarking \\S|#bytes +#repetitions");

    @Override
    public List<Pattern> headings() {
        return List.of(TITLE);
    }

    @Override
    public List<Pattern> landmarks() {
        return List.of(TITLE, TABLE);
    }

    @Override
    public ParsedOutput parse(ToolOutput output, ParseHints hints) {
        List<ImbTable> tables = ImbTable.in(output);
        double megabyte = ImbMegabyte.in(tables, output);
        List<Sample> samples = tables.stream()
                .flatMap(table -> table.rows().stream().flatMap(row -> samples(table, row, megabyte)))
                .toList();
        boolean alone = !samples.isEmpty()
                && samples.stream().allMatch(sample -> Integer.valueOf(1).equals(sample.ranks()));
        return new ParsedOutput(
                !samples.isEmpty() && reachedEnd(output, tables),
                samples,
                LibraryLog.SILENT,
                alone ? List.of(FailureSignatures.finding("ranks-alone")) : List.of());
    }

    /** Version 2.3 has no closing line, so there the last table must have reached the largest size. */
    private static boolean reachedEnd(ToolOutput output, List<ImbTable> tables) {
        if (output.contains("Benchmark Suite V2.")) {
            ImbTable last = tables.get(tables.size() - 1);
            List<String> planned = output.lines().stream()
                    .dropWhile(line -> !line.contains("List of Benchmarks"))
                    .takeWhile(line -> !line.startsWith("#--"))
                    .filter(line -> !line.isEmpty())
                    .toList();
            return !planned.isEmpty()
                    && planned.get(planned.size() - 1).equals("# " + last.benchmark())
                    && last.rows().stream()
                            .anyMatch(row -> last.cell(row, ImbTable.BYTES)
                                    .map(size -> output.lines().stream()
                                            .anyMatch(line ->
                                                    line.startsWith("# Maximum message") && line.endsWith(" " + size)))
                                    .orElse(true));
        }
        List<String> lines = output.all();
        return lines.lastIndexOf("# All processes entering MPI_Finalize")
                > IntStream.range(0, lines.size())
                        .filter(line -> lines.get(line).startsWith("# Benchmarking"))
                        .max()
                        .orElse(-1);
    }

    private static Stream<Sample> samples(ImbTable table, List<String> row, double megabyte) {
        long repetitions = Long.parseLong(table.cell(row, ImbTable.REPETITIONS).orElseThrow());
        return table.columns().stream()
                .flatMap(column -> sample(table, row, column, megabyte).stream())
                .map(sample -> sample.repeated(repetitions));
    }

    private static Optional<Sample> sample(ImbTable table, List<String> row, String column, double megabyte) {
        Long bytes = table.cell(row, ImbTable.BYTES).map(Long::valueOf).orElse(null);
        boolean empty = bytes != null && bytes == 0;
        String cell = table.cell(row, column).orElseThrow();
        BiFunction<Metric, @Nullable String, Figure> figure = (metric, variant) ->
                new Figure(table.benchmark(), table.ranks(), bytes, metric, table.variant(variant));
        Matcher time = TIME.matcher(column);
        if (time.matches()) {
            String name = time.group(1);
            // A collective of no bytes returns at once, without a message.
            boolean primary =
                    PRIMARY_TIMES.contains(name) && (!empty || table.columns().contains(ImbMegabyte.COLUMN));
            return Optional.of(TableCells.sample(
                    figure.apply(Metric.LATENCY, name.equals("t") ? null : name),
                    cell,
                    "usec",
                    primary ? Sample.Role.PRIMARY : Sample.Role.SECONDARY));
        }
        if (column.equals(ImbMegabyte.COLUMN)) {
            return Optional.of(TableCells.sample(
                    figure.apply(Metric.BANDWIDTH, null),
                    cell,
                    column,
                    megabyte,
                    empty ? Sample.Role.DETAIL : Sample.Role.PRIMARY));
        }
        if (column.equals("Msg/sec")) {
            return Optional.of(
                    TableCells.sample(figure.apply(Metric.MESSAGE_RATE, null), cell, column, 1, Sample.Role.SECONDARY));
        }
        return Optional.empty();
    }
}
