package dev.fabricbench.bench.doctor;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.doctor.check.Check;
import dev.fabricbench.bench.doctor.check.CheckResults;
import dev.fabricbench.bench.doctor.check.Checks;
import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.FindingText;
import dev.fabricbench.bench.results.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What doctor found.
 *
 * @param findings grouped, the worst first; the last say which checks did not run
 * @param passed the checks that ran on every node and found nothing
 * @param unreachable the hosts that could not be reached
 */
public record DoctorResult(List<Finding> findings, List<String> passed, List<String> unreachable) {
    private static final String SKIPPED = "check-skipped";

    /** A reason for which checks did not run on some hosts. */
    private record Gap(String reason, List<String> hosts) {
        Finding note(List<String> subjects) {
            return new Finding(
                            "check-skipped",
                            Finding.Severity.INFO,
                            "Not checked, because " + reason + ": " + String.join(", ", subjects) + ".",
                            "This does not count as passed.")
                    .onHosts(hosts);
        }
    }

    /** Runs every check. The losses are the findings about hosts that could not be surveyed. */
    static DoctorResult of(ClusterFacts facts, List<Finding> losses, List<String> unreachable) {
        List<Finding> findings = new ArrayList<>(losses);
        List<String> passed = new ArrayList<>();
        Map<Gap, List<String>> gaps = new LinkedHashMap<>();
        for (Check check : Checks.ALL) {
            CheckResults notes = new CheckResults();
            check.examine(facts, notes);
            findings.addAll(notes.findings());
            notes.skipped()
                    .forEach((reason, hosts) -> gaps.computeIfAbsent(new Gap(reason, hosts), first -> new ArrayList<>())
                            .add(check.subject()));
            if (notes.findings().stream().allMatch(finding -> finding.severity() == Finding.Severity.INFO)
                    && notes.skipped().isEmpty()
                    && !facts.nodes().isEmpty()) {
                passed.add(check.subject());
            }
        }
        gaps.forEach((gap, subjects) -> findings.add(gap.note(subjects)));
        return new DoctorResult(FindingGroups.of(findings), List.copyOf(passed), unreachable);
    }

    public boolean hasErrors() {
        return findings.stream().anyMatch(Finding::isError);
    }

    /** The findings for a terminal, the worst last but for a closing count, since the end is what stays in view. */
    public List<String> lines(boolean colour) {
        List<String> lines = new ArrayList<>();
        if (!passed.isEmpty()) {
            lines.add("Passed: " + String.join(", ", passed) + ".");
        }
        // Checks that apply to no node take one line together. One that only some nodes missed keeps its own.
        List<Finding> notes = of(Finding.Severity.INFO);
        int everywhere =
                notes.stream().mapToInt(note -> note.hosts().size()).max().orElse(0);
        List<Finding> inapplicable = notes.stream()
                .filter(note -> note.code().equals(SKIPPED) && note.hosts().size() == everywhere)
                .toList();
        if (!inapplicable.isEmpty()) {
            Finding together = new Finding(
                    SKIPPED,
                    Finding.Severity.INFO,
                    inapplicable.stream().map(Finding::message).collect(joining(" ")),
                    "");
            lines.add(FindingText.lines(together.onHosts(inapplicable.get(0).hosts()), colour)
                    .get(0));
        }
        notes.stream()
                .filter(note -> !inapplicable.contains(note))
                .forEach(note -> lines.add(FindingText.lines(note, colour).get(0)));
        for (Finding.Severity severity : List.of(Finding.Severity.WARNING, Finding.Severity.ERROR)) {
            for (Finding finding : of(severity)) {
                lines.add("");
                lines.addAll(FindingText.lines(finding, colour));
            }
        }
        lines.add("");
        lines.add(tally());
        return lines;
    }

    /** {@code 0 errors, 1 warning; 20 of 36 checks passed.} */
    public String tally() {
        return Words.count(of(Finding.Severity.ERROR).size(), "error") + ", "
                + Words.count(of(Finding.Severity.WARNING).size(), "warning") + "; " + passed.size() + " of "
                + Checks.ALL.size() + " checks passed.";
    }

    private List<Finding> of(Finding.Severity severity) {
        return findings.stream()
                .filter(finding -> finding.severity() == severity)
                .toList();
    }
}
