package dev.fabricbench.cli;

import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.parse.RouteSummary;
import dev.fabricbench.bench.report.content.Table;
import dev.fabricbench.bench.report.terminal.TextTable;
import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.FindingText;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.tool.SavedOutput;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** What {@code parse} prints for people. */
final class ParseReport {
    private ParseReport() {}

    static List<String> lines(SavedOutput saved) {
        ParsedOutput parsed = saved.parsed();
        List<String> lines = new ArrayList<>(runs(parsed));
        if (saved.tool().isEmpty()) {
            lines.add("No benchmark's output was recognised, so the file was read as a job's log, in UTF-8.");
        }
        if (saved.tool().isEmpty() || !parsed.log().transports().isEmpty()) {
            lines.add(Words.plain(RouteSummary.of(parsed.log())));
        }
        parsed.findings().forEach(finding -> lines.addAll(FindingText.lines(finding, false)));
        if (saved.tool().isEmpty()) {
            if (parsed.findings().isEmpty()) {
                lines.add("It shows no failure that we know.");
            }
        } else if (parsed.samples().isEmpty()) {
            lines.add("No figure of " + saved.tool().get().name() + " was found; the file is read as UTF-8.");
        } else if (!parsed.complete()) {
            lines.add("The output is incomplete; these are its whole rows.");
        }
        return lines;
    }

    private static List<String> runs(ParsedOutput parsed) {
        List<String> lines = new ArrayList<>();
        int first = 0;
        for (int place = 0; place < parsed.runs().size(); place++) {
            ParsedOutput.Extent run = parsed.runs().get(place);
            if (parsed.runs().size() > 1) {
                lines.add("Run " + (place + 1) + " of " + parsed.runs().size()
                        + (run.complete() ? ":" : " did not finish."));
            }
            List<Sample> samples = parsed.samples().subList(first, first + run.samples());
            List<Sample> results = samples.stream()
                    .filter(sample -> sample.role() != Sample.Role.DETAIL)
                    .toList();
            lines.addAll(TextTable.lines(table(results.isEmpty() ? samples : results)));
            first += run.samples();
        }
        return lines;
    }

    private static Table table(List<Sample> samples) {
        return new Table(
                        List.of(
                                Table.Column.number("Size"),
                                Table.Column.number("Value"),
                                Table.Column.number("As printed")),
                        samples.stream()
                                .map(sample -> Table.Row.of(
                                        sample.figure().atAnySize().toString(),
                                        sample.bytes() == null ? "" : ByteSizes.exact(sample.bytes()),
                                        new Quantity(sample.value(), sample.unit()).toString(),
                                        BigDecimal.valueOf(sample.printed().value())
                                                        .stripTrailingZeros()
                                                        .toPlainString()
                                                + " " + sample.printed().unit()))
                                .toList())
                .withoutEmptyColumns();
    }
}
