package dev.fabricbench.bench.parse;

/** Reads one tool's output. Cut-off output keeps its whole rows and never yields a wrong number. */
public interface OutputParser {
    /** The figures that the output holds, and what only this tool's output says. */
    ParsedOutput parse(ToolOutput output, ParseHints hints);
}
