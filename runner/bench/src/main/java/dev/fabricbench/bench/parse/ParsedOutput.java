package dev.fabricbench.bench.parse;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Sample;
import java.util.List;

/**
 * What a tool's output holds.
 *
 * @param complete whether the tool got to its end with results; an error finding can still spoil them
 */
public record ParsedOutput(boolean complete, List<Sample> samples, LibraryLog log, List<Finding> findings) {
    public ParsedOutput {
        samples = List.copyOf(samples);
        findings = List.copyOf(findings);
    }

    /** Whether its figures count. */
    public boolean usable() {
        return complete && findings.stream().noneMatch(Finding::isError);
    }
}
