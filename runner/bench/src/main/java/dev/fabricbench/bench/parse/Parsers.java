package dev.fabricbench.bench.parse;

import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The parsers, by the name of their tool. */
public final class Parsers {
    private static final Map<String, OutputParser> BY_TOOL = new TreeMap<>(Map.of(
            "imb",
            new ImbParser(),
            "ucx_perftest",
            new UcxPerftestParser(),
            "shuffle",
            new ShuffleParser(),
            "pdsh",
            new PdshParser(),
            "osu",
            new OsuParser(),
            "nccl-tests",
            new NcclTestsParser(),
            "perftest",
            new PerftestParser(),
            "iperf3",
            new Iperf3Parser()));

    private Parsers() {}

    public static List<String> tools() {
        return List.copyOf(BY_TOOL.keySet());
    }

    /** A tool's figures, with what its libraries logged and the known failures that the text shows. */
    public static ParsedOutput parse(String tool, String text, ParseHints hints) {
        OutputParser parser = BY_TOOL.get(tool);
        if (parser == null) {
            throw ProblemException.cannotStart(
                    Suggestions.unknown("tool", tool, tools()) + " The tools are " + String.join(", ", tools()) + ".");
        }
        ToolOutput output = ToolOutput.of(text);
        ParsedOutput parsed = parser.parse(output, hints);
        return new ParsedOutput(
                parsed.complete(),
                parsed.samples(),
                parsed.log().and(LibraryLog.read(output)),
                Stream.concat(
                                parsed.findings().stream(),
                                FailureSignatures.in(output, !parsed.samples().isEmpty()).stream())
                        .toList());
    }
}
