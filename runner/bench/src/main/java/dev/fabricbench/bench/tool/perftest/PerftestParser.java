package dev.fabricbench.bench.tool.perftest;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.parse.TableCells;
import dev.fabricbench.bench.parse.ToolOutput;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.GpuDirect;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Transport;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads perftest (ib_write_bw and its family), whose MB is 2^20 bytes and whose Gb is 10^9 bits. */
final class PerftestParser implements OutputParser {
    static final String ON_GPU = "allocated GPU buffer";

    private static final Pattern TITLE = Pattern.compile(
            "(?:RDMA[_ ])?(Write|Read|Send|Atomic)(?:_imm)?\\b.{0,40}?(Bidirectional )?(?:Post List )?(?:Multicast )?(BW|Latency) (?:Multicast )?Test");
    private static final Pattern HEADING = Pattern.compile("#bytes +#(?:iterations|sl)");
    private static final Pattern DEVICE = Pattern.compile("\\bDevice\\s+: (\\S+)");
    private static final Pattern CONNECTION = Pattern.compile("^Connection type\\s*: (\\w+)");
    private static final Pattern COLUMN = Pattern.compile("#\\w+|tps average|(\\w[\\w.% ]*?) ?\\[([^\\]]+)\\]");
    private static final Set<String> PRIMARY = Set.of("BW average", "t_typical");
    private static final double MEBIBYTE = 1 << 20;

    /** A heading such as {@code BW peak[MB/sec]}; the unit is empty for a count. */
    private record Column(String name, String unit) {
        static Column of(MatchResult heading) {
            return heading.group(1) == null
                    ? new Column(heading.group(), "")
                    : new Column(heading.group(1), heading.group(2));
        }
    }

    @Override
    public List<Pattern> headings() {
        return List.of(
                Pattern.compile("\\* Waiting for client to connect"),
                Pattern.compile("initializing CUDA"),
                TITLE,
                PerftestJson.DOCUMENT,
                HEADING);
    }

    @Override
    public List<Pattern> landmarks() {
        return List.of(Pattern.compile("Dual-port +: "), HEADING, PerftestJson.START);
    }

    /** A file may have both sides' output. The server then repeats the client's rows, or prints none. */
    @Override
    public List<ToolOutput> runs(ToolOutput output) {
        List<ToolOutput> runs = new ArrayList<>();
        List<Sample> previous = List.of();
        for (ToolOutput run : output.splitAt(output.starts(headings()))) {
            ParsedOutput parsed = parse(run, ParseHints.NONE);
            if (!previous.isEmpty() && parsed.samples().equals(previous)) {
                runs.set(runs.size() - 1, parsed.complete() ? run : runs.get(runs.size() - 1));
            } else if (!parsed.samples().isEmpty() || !isQuietServer(run)) {
                runs.add(run);
                previous = parsed.samples();
            }
        }
        return runs.isEmpty() ? List.of(output) : runs;
    }

    private static boolean isQuietServer(ToolOutput run) {
        List<String> lines = run.quotable();
        return run.contains("Waiting for client")
                && run.contains("remote address")
                && lines.get(lines.size() - 1).matches("[-*]{3,}|destroying current CUDA Ctx");
    }

    @Override
    public ParsedOutput parse(ToolOutput output, ParseHints hints) {
        return fromTable(
                output.find(PerftestJson.START).findAny().isPresent() ? PerftestJson.asTable(output) : output, hints);
    }

    private static ParsedOutput fromTable(ToolOutput output, ParseHints hints) {
        Set<Sample> samples = new LinkedHashSet<>();
        String benchmark = requireNonNullElse(hints.benchmark(), "perftest");
        List<Column> columns = List.of();
        boolean hasRows = false;
        boolean complete = false;
        for (String line : output.linesAndTailIf(tail -> tail.startsWith("---"))) {
            Matcher title = TITLE.matcher(line);
            List<String> cells = TableCells.of(line);
            if (title.matches()) {
                benchmark = program(title);
                columns = List.of();
                hasRows = false;
                complete = false;
            } else if (line.startsWith("#bytes")) {
                columns = COLUMN.matcher(line).results().map(Column::of).toList();
                hasRows = false;
                complete = false;
            } else if (fits(columns, cells)) {
                samples.addAll(samples(benchmark, columns, cells));
                hasRows = true;
            } else if (line.startsWith("---")) {
                complete = hasRows;
            }
        }
        return new ParsedOutput(complete, List.copyOf(samples), log(output), List.of());
    }

    private static String program(Matcher title) {
        String kind = title.group(3).equals("Latency") ? "lat" : title.group(2) == null ? "bw" : "bibw";
        return "ib_" + title.group(1).toLowerCase(Locale.ROOT) + "_" + kind;
    }

    private static boolean fits(List<Column> columns, List<String> cells) {
        return columns.size() > 2
                && cells.size() == columns.size()
                && cells.stream().allMatch(TableCells::isNumber)
                && cells.stream().limit(2).allMatch(TableCells::isWholeNumber);
    }

    private static List<Sample> samples(String benchmark, List<Column> columns, List<String> cells) {
        long bytes = Long.parseLong(cells.get(0));
        // A run by duration prints only the average latency.
        boolean typical = columns.stream().anyMatch(column -> column.name().equals("t_typical"));
        List<Sample> samples = new ArrayList<>();
        for (int place = 2; place < columns.size(); place++) {
            Column column = columns.get(place);
            String cell = cells.get(place);
            Sample.Role role = role(column.name(), cell, typical);
            BiFunction<Metric, @Nullable String, Figure> figure =
                    (metric, variant) -> new Figure(benchmark, 2, bytes, metric, variant);
            String variant =
                    column.name().equals("BW average") ? null : column.name().replace("BW ", "");
            switch (column.unit()) {
                case "usec" ->
                    samples.add(TableCells.sample(figure.apply(Metric.LATENCY, variant), cell, "usec", role));
                case "MB/sec", "MiB/sec" ->
                    samples.add(TableCells.sample(
                            figure.apply(Metric.BANDWIDTH, variant), cell, column.unit(), MEBIBYTE, role));
                case "Gb/sec" ->
                    samples.add(TableCells.sample(figure.apply(Metric.BANDWIDTH, variant), cell, "Gb/sec", role));
                case "Mpps" ->
                    samples.add(TableCells.sample(
                            figure.apply(Metric.MESSAGE_RATE, "MsgRate".equals(variant) ? null : variant),
                            cell,
                            "Mpps",
                            role));
                default -> {}
            }
        }
        return samples.stream()
                .map(sample -> sample.repeated(Long.parseLong(cells.get(1))))
                .toList();
    }

    /** A peak of 0.00 was not measured, and a deviation is not a latency. */
    private static Sample.Role role(String column, String cell, boolean typical) {
        if (PRIMARY.contains(column) || (column.equals("t_avg") && !typical)) {
            return Sample.Role.PRIMARY;
        }
        return column.equals("t_stdev") || Double.parseDouble(cell) == 0 ? Sample.Role.DETAIL : Sample.Role.SECONDARY;
    }

    private static LibraryLog log(ToolOutput output) {
        ToolOutput ended = new ToolOutput(output.lines(), "");
        List<Transport> transports = ended.find(CONNECTION)
                .limit(1)
                .flatMap(connection -> ended.find(DEVICE)
                        .map(device ->
                                new Transport("verbs", connection.group(1), Transport.Kind.RDMA, device.group(1))))
                .toList();
        // Verbs have no way to stage: GPU memory is registered with the adapter, or the test fails.
        boolean onGpu =
                (output.contains(ON_GPU) || output.contains("bytes of GPU buffer")) && output.contains("#bytes");
        return new LibraryLog(transports, List.of(), onGpu ? GpuDirect.AVAILABLE : GpuDirect.UNKNOWN);
    }
}
