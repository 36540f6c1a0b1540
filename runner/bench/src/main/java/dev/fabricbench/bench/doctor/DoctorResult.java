package dev.fabricbench.bench.doctor;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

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
import java.util.Optional;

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
        Map<Boolean, List<Finding>> skipped = of(Finding.Severity.INFO).stream()
                .collect(partitioningBy(note -> note.code().equals(SKIPPED)));
        skipped.getOrDefault(false, List.of())
                .forEach(note -> lines.add(FindingText.lines(note, colour).get(0)));
        Optional.of(skipped.getOrDefault(true, List.of()).stream()
                        .map(Finding::message)
                        .collect(joining(" ")))
                .filter(together -> !together.isEmpty())
                .ifPresent(together -> lines.add(Words.plain(together + " [" + SKIPPED + "]")));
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
