package dev.fabricbench.bench.parse;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Sample;
import java.util.List;

/**
 * What a tool's output holds.
 *
 * @param complete whether every run got to its end with results; an error finding can still spoil them
 * @param runs in the order of their samples
 */
public record ParsedOutput(
        boolean complete, List<Sample> samples, LibraryLog log, List<Finding> findings, List<Extent> runs) {

    /** How far one run got, and how many of the samples are its own. */
    public record Extent(boolean complete, int samples) {}

    public ParsedOutput {
        samples = List.copyOf(samples);
        findings = List.copyOf(findings);
        runs = List.copyOf(runs);
    }

    /** One run. */
    public ParsedOutput(boolean complete, List<Sample> samples, LibraryLog log, List<Finding> findings) {
        this(complete, samples, log, findings, List.of(new Extent(complete, samples.size())));
    }

    public ParsedOutput withFindings(List<Finding> others) {
        return new ParsedOutput(complete, samples, log, others, runs);
    }

    /** Whether its figures count. */
    public boolean usable() {
        return complete && findings.stream().noneMatch(Finding::isError);
    }
}
