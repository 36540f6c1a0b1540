package dev.fabricbench.bench.parse;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads nccl-tests, whose GB is 10^9 bytes. Its answer is the out-of-place bus bandwidth. */
final class NcclTestsParser implements OutputParser {
    private static final Pattern NAME = Pattern.compile("# Collective test starting: (\\w+)");
    private static final Pattern RANK = Pattern.compile("#\\s+Rank\\s+(\\d{1,8}) ");
    private static final Pattern HEADING = Pattern.compile("#\\s+(size\\s+count\\s.*algbw.*algbw\\s+busbw\\s.*)");
    private static final Pattern AVERAGE = Pattern.compile("# Avg bus bandwidth\\s*: (\\S+)");
    private static final Pattern TIME_OF_DAY = Pattern.compile("\\s+\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d$");
    /** It begins with a host name. In the middle of a row, digits are taken for the cell's. */
    private static final Pattern LOG_LINE =
            Pattern.compile("(?m)(?:^\\d|[A-Za-z])[\\w.-]{0,63}:\\d+:\\d+ \\[\\d+\\] NCCL INFO .*\n");

    private static final String ALGBW = "algbw";

    @Override
    public ParsedOutput parse(ToolOutput output, ParseHints hints) {
        List<Sample> samples = new ArrayList<>();
        String benchmark = requireNonNullElse(hints.benchmark(), "nccl-tests");
        Integer ranks = hints.ranks();
        List<String> columns = List.of();
        boolean complete = false;
        // A row ends in a count of errors, so a cut in its last cell spoils no figure.
        for (String line : withoutLog(output).linesAndTailIf(tail -> !tail.startsWith("#"))) {
            Matcher name = NAME.matcher(line);
            Matcher rank = RANK.matcher(line);
            Matcher heading = HEADING.matcher(line);
            Matcher average = AVERAGE.matcher(line);
            Optional<List<String>> row = row(columns, line);
            if (name.lookingAt()) {
                benchmark = name.group(1);
                complete = false;
            } else if (rank.lookingAt()) {
                ranks = Integer.parseInt(rank.group(1)) + 1;
                complete = false;
            } else if (heading.matches()) {
                columns = TableCells.of(heading.group(1).replace("timestamp", ""));
            } else if (row.isPresent()) {
                samples.addAll(samples(benchmark, ranks, row.get(), columns.indexOf(ALGBW), false));
                samples.addAll(samples(benchmark, ranks, row.get(), columns.lastIndexOf(ALGBW), true));
                complete = false;
            } else if (average.lookingAt() && TableCells.isNumber(average.group(1))) {
                complete = !samples.isEmpty();
                Figure figure = new Figure(benchmark, ranks, null, Metric.BANDWIDTH, "busbw, mean of all sizes");
                samples.add(TableCells.sample(figure, average.group(1), "GB/s", Sample.Role.SECONDARY));
            }
        }
        return new ParsedOutput(complete, samples, LibraryLog.SILENT, List.of());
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
                && IntStream.of(columns.indexOf(ALGBW), columns.lastIndexOf(ALGBW))
                        .allMatch(algbw ->
                                cells.subList(algbw - 1, algbw + 2).stream().allMatch(TableCells::isNumber));
        return fits ? Optional.of(cells) : Optional.empty();
    }

    /** The time stands before algbw and busbw after it. Sizes below one element a rank print as 0, and send nothing. */
    private static List<Sample> samples(
            String benchmark, @Nullable Integer ranks, List<String> row, int algbw, boolean inPlace) {
        long bytes = Long.parseLong(row.get(0));
        Sample.Role lesser = bytes == 0 ? Sample.Role.DETAIL : Sample.Role.SECONDARY;
        Sample.Role role = bytes > 0 && !inPlace ? Sample.Role.PRIMARY : lesser;
        String place = inPlace ? "in-place " : "";
        BiFunction<Metric, @Nullable String, Figure> figure =
                (metric, variant) -> new Figure(benchmark, ranks, bytes, metric, variant);
        return List.of(
                TableCells.sample(
                        figure.apply(Metric.LATENCY, inPlace ? "in-place" : null), row.get(algbw - 1), "us", role),
                TableCells.sample(figure.apply(Metric.BANDWIDTH, place + ALGBW), row.get(algbw), "GB/s", lesser),
                TableCells.sample(figure.apply(Metric.BANDWIDTH, place + "busbw"), row.get(algbw + 1), "GB/s", role));
    }
}
