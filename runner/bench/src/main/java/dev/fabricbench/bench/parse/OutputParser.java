package dev.fabricbench.bench.parse;

import java.util.List;
import java.util.regex.Pattern;

/** Reads one tool's output. Cut-off output keeps its whole rows and never yields a wrong number. */
public interface OutputParser {
    /** The figures of one run, and what only this tool's output says. */
    ParsedOutput parse(ToolOutput output, ParseHints hints);

    /** How the lines begin that open a run, in the order that the tool prints them. */
    default List<Pattern> headings() {
        return List.of();
    }

    /** How lines begin that only this tool prints. They tell whose output it is, and what was put before its lines. */
    default List<Pattern> landmarks() {
        return headings();
    }

    /** The runs of a saved output, of which there is at least one. */
    default List<ToolOutput> runs(ToolOutput output) {
        return output.splitAt(output.starts(headings()));
    }
}
