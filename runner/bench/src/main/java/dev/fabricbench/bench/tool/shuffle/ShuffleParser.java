package dev.fabricbench.bench.tool.shuffle;

import static java.util.stream.Collectors.toCollection;

import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.parse.TableCells;
import dev.fabricbench.bench.parse.ToolOutput;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Sample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads bench_shuffle, whose ranks interleave and whose units change from line to line. */
final class ShuffleParser implements OutputParser {
    private static final String BENCHMARK = "bench_shuffle";
    private static final String TIME = "(\\d+(?:\\.\\d+)?) ?(ns|us|\u00b5s|ms|sec|s|min|h|d)";
    private static final String RATE = "(\\d+(?:\\.\\d+)?) ?((?:[KMGTP]i)?B/s)";
    /** The rank stands before PRINT, or in releases of 2025 after it. */
    private static final String RANK = "(?:\\[(?=PRINT:|\\d+:PRINT:)(?:PRINT:)?(\\d{1,9}):[^\\]]*\\] )?";

    private static final Pattern FIGURES =
            Pattern.compile(RANK + "(elapsed|means): " + TIME + "(?: \\| local comm: [^|]*)? \\| local throughput: "
                    + RATE + " \\| global throughput: " + RATE + "( \\(warmup run\\))?");
    private static final Pattern RANKS = Pattern.compile("nranks[:=] ?(\\d{1,9})(?:\\D|$)");

    /** One rank's time and throughputs, for one run or over all. */
    private record Line(MatchResult match) {
        @Nullable
        String rank() {
            return match.group(1);
        }

        boolean isMean() {
            return match.group(2).equals("means");
        }

        double seconds() {
            return Quantity.parse(match.group(3) + match.group(4)).orElseThrow().value();
        }

        String label() {
            String run = match.group(9) == null ? "run" : "warm-up";
            return ((rank() == null ? "" : "rank " + rank()) + (isMean() ? "" : " " + run)).strip();
        }

        /** Global throughput is the local one times the ranks, so it is never summed. */
        Stream<Sample> samples(@Nullable Integer ranks, String label, Sample.Role role) {
            Sample.Role localRole = role == Sample.Role.PRIMARY ? Sample.Role.SECONDARY : role;
            return Stream.of(
                    sample(new Figure(BENCHMARK, ranks, null, Metric.TIME, label.isEmpty() ? null : label), 3, role),
                    sample(
                            new Figure(BENCHMARK, ranks, null, Metric.BANDWIDTH, (label + " local").strip()),
                            5,
                            localRole),
                    sample(new Figure(BENCHMARK, ranks, null, Metric.BANDWIDTH, (label + " global").strip()), 7, role));
        }

        private Sample sample(Figure figure, int group, Sample.Role role) {
            return TableCells.sample(figure, match.group(group), match.group(group + 1), role);
        }
    }

    @Override
    public List<Pattern> headings() {
        return List.of(Pattern.compile(RANK + "Arguments:$"));
    }

    @Override
    public List<Pattern> landmarks() {
        return List.of(FIGURES);
    }

    @Override
    public ParsedOutput parse(ToolOutput output, ParseHints hints) {
        List<Line> lines = output.find(FIGURES).map(Line::new).toList();
        Integer ranks = new ToolOutput(output.lines(), output.tail().replaceFirst("\\d+$", ""))
                .find(RANKS)
                .findFirst()
                .map(match -> Integer.valueOf(match.group(1)))
                .orElse(hints.ranks());
        List<Line> means = lines.stream().filter(Line::isMean).toList();
        List<Sample> samples = lines.stream()
                .filter(line -> !line.label().isEmpty())
                .flatMap(line ->
                        line.samples(ranks, line.label(), line.isMean() ? Sample.Role.SECONDARY : Sample.Role.DETAIL))
                .collect(toCollection(ArrayList::new));
        boolean complete = means.stream().anyMatch(line -> line.rank() == null)
                || (ranks != null
                        && !means.isEmpty()
                        && means.stream().map(Line::rank).distinct().count() >= ranks);
        if (complete) {
            // A shuffle is over when its slowest rank is.
            Collections.max(means, Comparator.comparingDouble(Line::seconds))
                    .samples(ranks, "", Sample.Role.PRIMARY)
                    .forEach(samples::add);
        }
        return new ParsedOutput(complete, samples, LibraryLog.SILENT, List.of());
    }
}
