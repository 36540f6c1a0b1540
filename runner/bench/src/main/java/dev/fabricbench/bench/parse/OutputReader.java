package dev.fabricbench.bench.parse;

import dev.fabricbench.bench.results.Finding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads all that a tool's output holds, run by run: its figures, what its libraries logged, and known failures. */
public record OutputReader(OutputParser parser, FailureSignatures failures) {
    static final String UNKNOWN = "failure-unknown";

    private static final int LAST_LINES = 8;

    public ParsedOutput read(String text, ParseHints hints) {
        return read(ToolOutput.of(text), hints);
    }

    public ParsedOutput read(ToolOutput output, ParseHints hints) {
        List<ToolOutput> texts = parser.runs(LinePrefixes.withoutOthers(output, parser.landmarks()));
        List<ParsedOutput> runs = texts.stream().map(run -> readRun(run, hints)).toList();
        List<Finding> findings = new ArrayList<>();
        for (int place = 0; place < runs.size(); place++) {
            ParsedOutput run = runs.get(place);
            findings.addAll(
                    run.complete() || runs.size() == 1
                            ? run.findings()
                            : explain(run.findings(), texts.get(place), "Run " + (place + 1) + " of " + runs.size()));
        }
        return new ParsedOutput(
                runs.stream().allMatch(ParsedOutput::complete),
                runs.stream().flatMap(run -> run.samples().stream()).toList(),
                runs.stream().map(ParsedOutput::log).reduce(LibraryLog.SILENT, LibraryLog::and),
                FindingRanker.merge(findings),
                runs.stream().flatMap(run -> run.runs().stream()).toList());
    }

    /** Whether the output has lines that only this tool prints. */
    public boolean recognises(ToolOutput output) {
        return parser.landmarks().stream()
                .anyMatch(landmark -> output.find(landmark).findAny().isPresent());
    }

    /** The findings for a launch that went wrong. Without a known error, or a warning near the end, the last lines. */
    public List<Finding> explain(ParsedOutput parsed, String text) {
        return parsed.runs().size() > 1 && !parsed.complete()
                ? parsed.findings()
                : explain(
                        parsed.findings(),
                        LinePrefixes.withoutOthers(ToolOutput.of(text), parser.landmarks()),
                        "The output");
    }

    private static List<Finding> explain(List<Finding> findings, ToolOutput output, String subject) {
        List<String> lines = output.quotable();
        List<String> last = lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size());
        if (findings.stream()
                .anyMatch(finding -> finding.isError()
                        || FindingRanker.warnsOfWholeRun(finding)
                        || !Collections.disjoint(finding.lines(), last))) {
            return findings;
        }
        Finding unknown = Finding.warning(
                        "failure-unknown",
                        lines.isEmpty() ? "The tool printed nothing." : subject + " ends with no failure that we know.",
                        "Read the log from its last lines up; doctor checks the nodes.")
                .shownBy(last);
        return Stream.concat(findings.stream(), Stream.of(unknown)).toList();
    }

    private ParsedOutput readRun(ToolOutput output, ParseHints hints) {
        ParsedOutput parsed = parser.parse(output, hints);
        List<Finding> known = failures.in(output, !parsed.samples().isEmpty());
        return new ParsedOutput(
                parsed.complete() && !failsAfterItsEnd(output, hints, parsed, known),
                parsed.samples(),
                parsed.log().and(LibraryLog.read(output)),
                FindingRanker.rank(Stream.concat(parsed.findings().stream(), known.stream())
                        .toList()));
    }

    /** A later run can fail before it has printed a heading, and so can a tool that has no closing line. */
    private boolean failsAfterItsEnd(ToolOutput output, ParseHints hints, ParsedOutput whole, List<Finding> known) {
        List<String> errors = known.stream()
                .filter(Finding::isError)
                .flatMap(finding -> finding.lines().stream())
                .toList();
        List<String> all = output.all();
        return IntStream.range(0, all.size())
                .filter(place -> errors.contains(all.get(place)))
                .limit(1)
                .mapToObj(place -> parser.parse(new ToolOutput(all.subList(0, place), ""), hints))
                .anyMatch(before -> before.complete() && before.samples().equals(whole.samples()));
    }
}
