package dev.fabricbench.bench.tool.osu;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.parse.TableCells;
import dev.fabricbench.bench.parse.ToolOutput;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the OSU micro-benchmarks, whose MB is 10^6 bytes. */
final class OsuParser implements OutputParser {
    private static final Pattern TITLE = Pattern.compile("# OSU (?:MPI_(\\w+))?\\S* (.+?) Test\\b");
    private static final Pattern PAIRS = Pattern.compile("\\[ pairs: (\\d{1,8}) \\]");
    private static final Pattern COLUMN =
            Pattern.compile("Size|Iterations|Validation|Errors|MB/s|Messages/s|\\w[\\w. ]*?\\([^)]*\\)");
    private static final Pattern TIME = Pattern.compile("(.*?) ?(?:Latency|Lat)? ?\\(us\\)");

    /** The programs whose title is not their name. */
    private static final Map<String, String> PROGRAMS = Map.of(
            "Latency", "latency",
            "Bandwidth", "bw",
            "Bi-Directional Bandwidth", "bibw",
            "Multiple Bandwidth / Message Rate", "mbw_mr",
            "Multi Latency", "multi_lat",
            "Multi-threaded Latency", "latency_mt",
            "Multi-process Latency", "latency_mp",
            "Broadcast Latency", "bcast",
            "All-to-All Personalized Exchange Latency", "alltoall",
            "All-to-Allv Personalized Exchange Latency", "alltoallv");

    /** The one-sided calls that their programs' names shorten. */
    private static final Map<String, String> CALLS =
            Map.of("Accumulate", "acc", "Get_accumulate", "get_acc", "Fetch_and_op", "fop", "Compare_and_swap", "cas");

    private static final String SIZE = "Size";

    @Override
    public List<Pattern> headings() {
        return List.of(Pattern.compile("# OSU \\S"));
    }

    @Override
    public List<Pattern> landmarks() {
        return List.of(Pattern.compile("# OSU \\S|# Size +[\\w. ]*(?:\\(us\\)|\\(?MB/s)"));
    }

    /** OSU prints no closing line, so only a row that was cut, or a table without rows, shows a cut. */
    @Override
    public ParsedOutput parse(ToolOutput output, ParseHints hints) {
        List<Sample> samples = new ArrayList<>();
        String benchmark = requireNonNullElse(hints.benchmark(), "osu");
        Integer ranks = hints.ranks();
        List<String> columns = List.of();
        boolean hasRows = false;
        List<String> lines = output.linesAndTailIf(tail -> TableCells.endsInTwoDecimals(tail) || tail.endsWith("Pass"));
        String lastRow = "";
        for (String line : lines) {
            Matcher title = TITLE.matcher(line);
            Matcher pairs = PAIRS.matcher(line);
            List<String> cells = TableCells.of(line);
            if (title.lookingAt()) {
                benchmark = requireNonNullElse(hints.benchmark(), program(title));
                ranks = hints.ranks();
                columns = List.of();
                hasRows = false;
            } else if (pairs.find()) {
                ranks = 2 * Integer.parseInt(pairs.group(1));
            } else if (line.startsWith("#") && (line.contains("(us)") || line.contains("MB/s"))) {
                columns = COLUMN.matcher(line).results().map(MatchResult::group).toList();
                hasRows = false;
            } else if (fits(columns, cells)) {
                samples.addAll(samples(benchmark, ranks, columns, cells));
                hasRows = true;
                lastRow = line;
            }
        }
        return new ParsedOutput(
                hasRows && (output.tail().isEmpty() || output.tail().equals(lastRow)),
                samples,
                LibraryLog.SILENT,
                List.of());
    }

    /** A one-sided title begins with its call, as in "OSU MPI_Put-CUDA Bi-directional Bandwidth Test". */
    private static String program(Matcher title) {
        String call = title.group(1);
        if (call == null) {
            return program(title.group(2));
        }
        String measure = title.group(2).endsWith("Bandwidth") ? "bw" : "latency";
        return "osu_" + CALLS.getOrDefault(call, call.toLowerCase(Locale.ROOT))
                + (title.group(2).startsWith("Bi-") ? "_bi" : "_") + measure;
    }

    private static String program(String title) {
        String blocking = title.replace("Non-blocking ", "");
        String name = PROGRAMS.getOrDefault(
                blocking, blocking.replaceFirst(" Latency$", "").replace("Bandwidth", "bw"));
        return "osu_" + (blocking.equals(title) ? "" : "i")
                + name.toLowerCase(Locale.ROOT).replaceAll("\\W+", "_");
    }

    private static boolean fits(List<String> columns, List<String> cells) {
        return cells.size() == columns.size()
                && IntStream.range(0, cells.size()).allMatch(place -> switch (columns.get(place)) {
                    case SIZE, "Iterations" -> TableCells.isWholeNumber(cells.get(place));
                    case "Validation" -> cells.get(place).equals("Pass");
                    default -> TableCells.isNumber(cells.get(place));
                });
    }

    private static List<Sample> samples(
            String benchmark, @Nullable Integer ranks, List<String> columns, List<String> cells) {
        Long bytes = columns.get(0).equals(SIZE) ? Long.valueOf(cells.get(0)) : null;
        List<Sample> samples = new ArrayList<>();
        for (int place = 0; place < columns.size(); place++) {
            String column = columns.get(place);
            Matcher time = TIME.matcher(column);
            // The first figure of a row is the benchmark's answer.
            Sample.Role role = samples.isEmpty() ? Sample.Role.PRIMARY : Sample.Role.SECONDARY;
            if (time.matches()) {
                Figure figure = new Figure(benchmark, ranks, bytes, Metric.LATENCY, variant(time.group(1)));
                samples.add(TableCells.sample(figure, cells.get(place), "us", role));
            } else if (column.contains("MB/s")) {
                Figure figure = new Figure(
                        benchmark,
                        ranks,
                        bytes,
                        Metric.BANDWIDTH,
                        variant(column.replaceFirst("(?:Bandwidth|BW)? ?\\(?MB/s\\)?", "")));
                samples.add(TableCells.sample(figure, cells.get(place), "MB/s", role));
            } else if (column.equals("Messages/s")) {
                samples.add(TableCells.sample(
                        new Figure(benchmark, ranks, bytes, Metric.MESSAGE_RATE, null),
                        cells.get(place),
                        column,
                        1,
                        role));
            }
        }
        return samples;
    }

    private static @Nullable String variant(String words) {
        return words.isBlank() ? null : words.strip().toLowerCase(Locale.ROOT);
    }
}
