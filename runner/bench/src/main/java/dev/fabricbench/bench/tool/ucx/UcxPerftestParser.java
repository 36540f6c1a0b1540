package dev.fabricbench.bench.tool.ucx;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.parse.TableCells;
import dev.fabricbench.bench.parse.ToolOutput;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads ucx_perftest's table or CSV. Its result is the {@code overall} column of the final row. */
final class UcxPerftestParser implements OutputParser {
    private static final double MEBIBYTE = 1 << 20;
    private static final Pattern ROW = Pattern.compile(
            "(?:\\[thread (\\d+)\\]|(Final:|[A-Za-z][\\w/.-]*))?[\\s,]*(\\d(?:[\\d.,\\s]|inf|-?nan)*+)");
    private static final Pattern HEADING = Pattern.compile("# iterations|\\biterations,\\w");
    private static final Pattern OPENING =
            Pattern.compile("\\|[\\s|]*(?:latency|overhead) \\(usec\\)|(?:\\w+,)?iterations,\\w");
    private static final Pattern SERVER_SIZE = Pattern.compile("^\\| Message size:\\s+(\\d{1,18})\\s+\\|");

    /** These cells are {@code inf} or {@code nan} in the final row if a progress row fell on the last iteration. */
    private static final Set<Integer> LAST_INTERVAL = Set.of(2, 4, 6);

    /** The server's names for the tests. */
    private static final Map<String, String> TESTS = Map.of(
            "tag match bandwidth", "tag_bw",
            "tag match latency", "tag_lat",
            "tag sync match bandwidth", "tag_sync_bw",
            "tag sync match latency", "tag_sync_lat",
            "stream bandwidth", "stream_bw",
            "stream latency", "stream_lat");

    private static final Pattern SERVER_TEST = Pattern.compile("^\\| Test:\\s+([^|]*?)\\s+\\|");

    /**
     * A row of eight numbers, or of four where several threads are summed up.
     *
     * @param label {@code Final:} or a test's name, which only the result has
     */
    private record Row(@Nullable String thread, @Nullable String label, List<String> cells) {
        static Optional<Row> of(String line) {
            Matcher row = ROW.matcher(line);
            if (!row.matches()) {
                return Optional.empty();
            }
            String numbers = row.group(3);
            // Commas part the cells of CSV, but group thousands under -N.
            List<String> cells = TableCells.of(numbers.replace(",", numbers.contains(" ") ? "" : " "));
            boolean whole = cells.size() == 8
                    || (cells.size() == 4
                            && row.group(1) == null
                            && cells.get(2).matches(".*\\.\\d\\d")
                            && TableCells.isWholeNumber(cells.get(3)));
            boolean numeric = IntStream.range(0, cells.size())
                    .allMatch(place -> TableCells.isNumber(cells.get(place))
                            || (cells.size() == 8 && LAST_INTERVAL.contains(place)));
            return whole && numeric && TableCells.isWholeNumber(cells.get(0))
                    ? Optional.of(new Row(row.group(1), row.group(2), cells))
                    : Optional.empty();
        }

        /** A last cell that lost a digit is a tenth of what the rest of the row implies. */
        boolean lastCellIsWhole() {
            return cells.size() == 8
                    && cells.stream().allMatch(TableCells::isNumber)
                    && 3 * number(7) * number(3) > number(6) * number(2)
                    && number(7) * number(3) > 0.5e6;
        }

        private double number(int place) {
            return Double.parseDouble(cells.get(place));
        }
    }

    /** What all rows of one table share. */
    private record Test(String name, @Nullable Long bytes, boolean timesRoundTrips) {
        /** A saved log can hold tables of both kinds. Old versions head them all with latency. */
        Test under(String heading) {
            boolean streams = heading.contains("overhead (usec)") || name.endsWith("_bw") || name.endsWith("_mr");
            return new Test(name, bytes, !streams);
        }

        Figure figure(Metric metric, @Nullable String variant) {
            return new Figure(name, 2, bytes, metric, variant);
        }
    }

    @Override
    public List<Pattern> landmarks() {
        return List.of(
                Pattern.compile(
                        "\\| +Stage +\\||\\|[\\s|]*# iterations|Final: +\\d+ +\\d+\\.\\d+ +\\S+ +\\d+\\.\\d+ |\\| API: |\\biterations,[\\w.]+_lat,"));
    }

    /** The server's notes say what was measured. With notes on several tests, nothing says which table is whose. */
    @Override
    public List<ToolOutput> runs(ToolOutput output) {
        List<String> notes = Stream.of(SERVER_TEST, SERVER_SIZE)
                .map(note -> output.all().stream()
                        .filter(note.asPredicate())
                        .distinct()
                        .toList())
                .filter(lines -> lines.size() == 1)
                .flatMap(List::stream)
                .toList();
        ToolOutput tables = output.without(SERVER_TEST.asPredicate().or(SERVER_SIZE.asPredicate()));
        List<Integer> starts = IntStream.range(0, tables.lines().size())
                .filter(place -> OPENING.matcher(tables.lines().get(place)).lookingAt())
                .skip(1)
                .boxed()
                .toList();
        return tables.splitAt(starts).stream()
                .map(run -> new ToolOutput(
                        Stream.concat(notes.stream(), run.lines().stream()).toList(), run.tail()))
                .toList();
    }

    @Override
    public ParsedOutput parse(ToolOutput output, ParseHints hints) {
        List<String> lines = output.linesAndTailIf(
                tail -> Row.of(tail).filter(Row::lastCellIsWhole).isPresent());
        boolean headed = output.find(HEADING).findAny().isPresent();
        Test test = test(output, hints);
        List<Row> rows = new ArrayList<>();
        List<Test> tests = new ArrayList<>();
        for (String line : lines) {
            if (line.contains("(usec)")) {
                test = test.under(line);
            }
            Optional<Row> row =
                    Row.of(line).filter(one -> headed || one.thread() != null || "Final:".equals(one.label()));
            if (row.isPresent()) {
                rows.add(row.get());
                tests.add(test);
            }
        }
        // Without a Stage column (CSV, -f, old versions) nothing marks the result but its being last.
        boolean staged = output.contains(" Stage ");
        List<Sample> samples = new ArrayList<>();
        boolean complete = false;
        for (int place = 0; place < rows.size(); place++) {
            Row row = rows.get(place);
            complete = row.thread() == null && (row.label() != null || (!staged && place == rows.size() - 1));
            samples.addAll(samples(tests.get(place), row, complete));
        }
        return new ParsedOutput(
                complete,
                samples,
                LibraryLog.SILENT,
                complete || rows.isEmpty() ? List.of() : List.of(unfinished(lines)));
    }

    /** Over TCP the client says nothing when its server dies. */
    private static Finding unfinished(List<String> lines) {
        return Finding.warning(
                        "result-missing",
                        "ucx_perftest printed progress but no final row. It was stopped, or it hung, as it does when its server dies.",
                        "Read the server's output, and look in dmesg on its node. If it was only slow, lower -n or raise timeout.")
                .shownBy(List.of(lines.get(lines.size() - 1)));
    }

    private static Test test(ToolOutput output, ParseHints hints) {
        String name = Optional.ofNullable(hints.benchmark())
                .or(() -> note(output, SERVER_TEST).map(test -> TESTS.getOrDefault(test, test)))
                .orElse("ucx_perftest");
        Long bytes = Optional.ofNullable(hints.bytes())
                .or(() -> note(output, SERVER_SIZE).map(Long::valueOf))
                .orElse(null);
        return new Test(name, bytes, true).under("");
    }

    private static Optional<String> note(ToolOutput output, Pattern note) {
        return output.find(note).map(match -> match.group(1)).findFirst();
    }

    private static List<Sample> samples(Test test, Row row, boolean result) {
        Metric time = test.timesRoundTrips() ? Metric.LATENCY : Metric.OVERHEAD;
        List<Column> columns = row.cells().size() == 4
                ? List.of(
                        new Column(time, null),
                        new Column(Metric.BANDWIDTH, null),
                        new Column(Metric.MESSAGE_RATE, null))
                : List.of(
                        new Column(time, "p50"),
                        new Column(time, "last interval"),
                        new Column(time, null),
                        new Column(Metric.BANDWIDTH, "last interval"),
                        new Column(Metric.BANDWIDTH, null),
                        new Column(Metric.MESSAGE_RATE, "last interval"),
                        new Column(Metric.MESSAGE_RATE, null));
        String progress = (row.thread() == null ? "" : "thread " + row.thread() + " ") + "after "
                + row.cells().get(0);
        return IntStream.range(0, columns.size())
                .filter(place -> TableCells.isNumber(row.cells().get(place + 1)))
                .mapToObj(
                        place -> columns.get(place).sample(test, row.cells().get(place + 1), result ? null : progress))
                .map(sample -> sample.repeated(Long.parseLong(row.cells().get(0))))
                .toList();
    }

    /** A column of figures; the overall ones have no variant. */
    private record Column(Metric metric, @Nullable String variant) {
        Sample sample(Test test, String cell, @Nullable String progress) {
            Figure figure = test.figure(
                    metric, progress == null ? variant : progress + ", " + requireNonNullElse(variant, "overall"));
            Sample.Role role = progress == null ? role(test) : Sample.Role.DETAIL;
            if (metric.equals(Metric.BANDWIDTH)) {
                return TableCells.sample(figure, cell, "MB/s", MEBIBYTE, role);
            }
            return TableCells.sample(figure, cell, metric.equals(Metric.MESSAGE_RATE) ? "msg/s" : "usec", role);
        }

        private Sample.Role role(Test test) {
            if (variant != null) {
                return metric.equals(Metric.LATENCY) && variant.equals("p50")
                        ? Sample.Role.SECONDARY
                        : Sample.Role.DETAIL;
            }
            return metric.equals(test.timesRoundTrips() ? Metric.LATENCY : Metric.BANDWIDTH)
                    ? Sample.Role.PRIMARY
                    : Sample.Role.SECONDARY;
        }
    }
}
