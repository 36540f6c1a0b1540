package dev.fabricbench.bench.tool;

import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.OutputReader;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.parse.ToolOutput;
import dev.fabricbench.bench.results.Finding;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a saved file holds.
 *
 * @param tool whose output it is; empty for an application's log, which has transports and failures but no figures
 */
public record SavedOutput(Optional<Tool> tool, ParsedOutput parsed) {
    /** Reads it as a live launch's output would be read. */
    public static SavedOutput of(Tool tool, String text) {
        OutputReader reader = tool.reader();
        ParsedOutput parsed = reader.read(text, ParseHints.NONE);
        return new SavedOutput(
                Optional.of(tool), parsed.usable() ? parsed : parsed.withFindings(reader.explain(parsed, text)));
    }

    /** Tells the tool by its lines. Of several, it takes the one with the most figures, and names the others. */
    public static SavedOutput of(Toolbox tools, String text) {
        ToolOutput output = ToolOutput.of(text);
        List<SavedOutput> readings = tools.recognise(output).stream()
                .map(tool -> of(tool, text))
                .sorted(Comparator.comparingInt(
                        saved -> -saved.parsed().samples().size()))
                .toList();
        if (readings.isEmpty()) {
            return new SavedOutput(
                    Optional.empty(),
                    new ParsedOutput(
                            false,
                            List.of(),
                            LibraryLog.read(output),
                            tools.failures().inJobLog(output),
                            List.of()));
        }
        SavedOutput best = readings.get(0);
        Stream<Finding> others = readings.stream()
                .skip(1)
                .filter(other -> !other.parsed().samples().isEmpty())
                .flatMap(other -> other.tool().stream())
                .map(other -> Finding.warning(
                        "other-output",
                        "The file also holds figures of " + other.name() + ", which are not shown.",
                        "Read them with parse " + other.name() + " FILE."));
        return new SavedOutput(
                best.tool(),
                best.parsed()
                        .withFindings(Stream.concat(best.parsed().findings().stream(), others)
                                .toList()));
    }
}
