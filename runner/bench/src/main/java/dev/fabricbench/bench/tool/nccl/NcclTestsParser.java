package dev.fabricbench.bench.tool.nccl;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.parse.JsonText;
import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.parse.TableCells;
import dev.fabricbench.bench.parse.ToolOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads nccl-tests, whose GB is 10^9 bytes. Its answer is the out-of-place bus bandwidth. */
final class NcclTestsParser implements OutputParser {
    private static final Pattern NAME = Pattern.compile("# Collective test starting: (\\w+)");
    private static final Pattern RANK = Pattern.compile("#\\s+Rank\\s+(\\d{1,8}) ");
    private static final Pattern FIRST_RANK = Pattern.compile("#\\s+Rank\\s+0 (?:Group\\s+0 )?Pid");
    private static final Pattern ROW =
            Pattern.compile("(?<![\\w.])\\d++ ++\\d++ ++(?:b?float\\d*|double|half|u?int\\d+) ++[a-z]++ ++-?\\d++ ");
    private static final Pattern HEADING =
            Pattern.compile("#?\\s*((?:size\\s+count|bytes\\s+N)\\s.*algbw.*algbw\\s+busbw\\s.*)");
    private static final Pattern AVERAGE = Pattern.compile("(?:# )?Avg bus bandwidth\\s*: (\\S+)");
    private static final Pattern TIME_OF_DAY = Pattern.compile("\\s+\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d$");
    /** It begins with a host name. In the middle of a row, digits are taken for the cell's. */
    private static final Pattern LOG_LINE =
            Pattern.compile("(?m)(?:^\\d|[A-Za-z])[\\w.-]{0,63}:\\d+:\\d+ \\[\\d+\\] NCCL INFO .*\n");

    private static final String ALGBW = "algbw";

    /** For rows that were copied without their heading. No other layout has as many cells. */
    private static final List<String> USUAL_COLUMNS =
            TableCells.of("size count type redop root time algbw busbw #wrong time algbw busbw #wrong");

    private static final Pattern IN_JSON = Pattern.compile("\\{\"version\":\\d+,\"start_time\"|\"nccl_version\":");
    private static final List<Pattern> HEADINGS = Stream.of(
                    "# nccl-tests version",
                    "# Collective test starting",
                    "# nThread ",
                    "# Using devices",
                    "#\\s+(?:size\\s+count|bytes\\s+N)\\s")
            .map(Pattern::compile)
            .toList();

    @Override
    public List<Pattern> headings() {
        return HEADINGS;
    }

    @Override
    public List<Pattern> landmarks() {
        return Stream.concat(HEADINGS.stream(), Stream.of(ROW, AVERAGE, IN_JSON))
                .toList();
    }

    /** Copies that ran side by side mix their lines, so they are read as one run. */
    @Override
    public List<ToolOutput> runs(ToolOutput output) {
        List<JsonText> documents = documents(output);
        if (!documents.isEmpty()) {
            return output.splitAt(documents.stream().skip(1).map(JsonText::line).toList());
        }
        List<ToolOutput> runs = output.splitAt(output.starts(HEADINGS));
        return runs.stream().anyMatch(NcclTestsParser::hasCopies) ? List.of(output) : runs;
    }

    @Override
    public ParsedOutput parse(ToolOutput output, ParseHints hints) {
        return documents(output).stream()
                .filter(JsonText::isWhole)
                .findFirst()
                .map(json -> NcclJson.read(json.value(), hints))
                .orElseGet(() -> fromTable(output, hints).toParsed(LibraryLog.SILENT, List.of()));
    }

    private static boolean hasCopies(ToolOutput run) {
        return Stream.of(FIRST_RANK, AVERAGE).anyMatch(once -> run.find(once).count() > 1);
    }

    private static List<JsonText> documents(ToolOutput output) {
        return output.find(HEADING).findAny().isPresent()
                ? List.of()
                : JsonText.in(output).stream()
                        .filter(json -> !json.isWhole()
                                || json.value().has("nccl_version")
                                || json.value().has("results"))
                        .toList();
    }

    private static NcclRun fromTable(ToolOutput output, ParseHints hints) {
        List<NcclRun.Row> rows = new ArrayList<>();
        List<String> averages = new ArrayList<>();
        String benchmark = requireNonNullElse(hints.benchmark(), "nccl-tests");
        Integer ranks = hints.ranks();
        List<String> columns = USUAL_COLUMNS;
        boolean closed = false;
        // A row ends in a count of errors, so a cut in its last cell spoils no figure.
        for (String line :
                withoutLog(output).linesAndTailIf(tail -> !tail.startsWith("#") && !tail.startsWith("Avg"))) {
            Matcher name = NAME.matcher(line);
            Matcher rank = RANK.matcher(line);
            Matcher heading = HEADING.matcher(line);
            Matcher average = AVERAGE.matcher(line);
            Optional<List<String>> row = row(columns, line);
            if (name.lookingAt()) {
                benchmark = name.group(1);
            } else if (rank.lookingAt()) {
                ranks = Integer.parseInt(rank.group(1)) + 1;
            } else if (heading.matches()) {
                columns = TableCells.of(heading.group(1).replace("timestamp", ""));
            } else if (row.isPresent()) {
                rows.add(figures(row.get(), columns, false));
                rows.add(figures(row.get(), columns, true));
                closed = false;
            } else if (average.lookingAt() && TableCells.isNumber(average.group(1))) {
                averages.add(average.group(1));
                closed = true;
            }
        }
        return new NcclRun(benchmark, ranks, rows, averages, hasCopies(output), closed);
    }

    /** A row is printed in pieces, and NCCL logs between them when it first needs a connection. */
    private static ToolOutput withoutLog(ToolOutput output) {
        String text = String.join("\n", output.lines()) + "\n" + output.tail();
        return ToolOutput.of(LOG_LINE.matcher(text).replaceAll(" "));
    }

    /** A line's cells, if there is one for each column. Older releases leave redop blank where nothing is reduced. */
    private static Optional<List<String>> row(List<String> columns, String line) {
        List<String> cells =
                new ArrayList<>(TableCells.of(TIME_OF_DAY.matcher(line).replaceFirst("")));
        int redop = columns.indexOf("redop");
        if (redop >= 0
                && redop < cells.size()
                && !Character.isLetter(cells.get(redop).charAt(0))) {
            cells.add(redop, "");
        }
        boolean fits = cells.size() == columns.size()
                && TableCells.isWholeNumber(cells.get(0))
                && (!columns.equals(USUAL_COLUMNS)
                        || Character.isLetter(cells.get(2).charAt(0)))
                && IntStream.of(columns.indexOf(ALGBW), columns.lastIndexOf(ALGBW))
                        .allMatch(algbw ->
                                cells.subList(algbw - 1, algbw + 2).stream().allMatch(TableCells::isNumber));
        return fits ? Optional.of(cells) : Optional.empty();
    }

    /** The time stands before algbw and busbw after it. Until 2019 it was in milliseconds, under other headings. */
    private static NcclRun.Row figures(List<String> row, List<String> columns, boolean inPlace) {
        int algbw = inPlace ? columns.lastIndexOf(ALGBW) : columns.indexOf(ALGBW);
        return new NcclRun.Row(
                Long.parseLong(row.get(0)),
                inPlace,
                row.get(algbw - 1),
                columns.get(0).equals("bytes") ? "ms" : "us",
                row.get(algbw),
                row.get(algbw + 1));
    }
}
