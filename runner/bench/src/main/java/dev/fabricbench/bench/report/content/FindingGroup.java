package dev.fabricbench.bench.report.content;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One fault as the user is told of it. The other findings of a blamed node or link are evidence of the same trouble as a rule, as a
 * low link rate is of a slow node, and they come to the same ticket.
 */
public record FindingGroup(Finding main, List<Finding> evidence) {
    /** In the order of the findings that lead them. Checks that did not apply are no faults, and are left out. */
    public static List<FindingGroup> of(List<Finding> all) {
        List<Finding> findings = all.stream()
                .filter(finding -> !VerdictScope.isSkippedCheck(finding))
                .toList();
        // A sweep's finding comes after doctor's, and says more: it has the figure.
        Map<Set<String>, Finding> leaders = new HashMap<>();
        findings.stream()
                .filter(finding -> finding.blames() && finding.hosts().size() <= 2)
                .forEach(finding -> leaders.merge(
                        Set.copyOf(finding.hosts()),
                        finding,
                        (first, next) -> isMeasured(next) && !isMeasured(first) ? next : first));
        Map<Finding, List<Finding>> groups = new LinkedHashMap<>();
        for (Finding finding : findings) {
            Finding main = leaders.getOrDefault(Set.copyOf(finding.hosts()), finding);
            List<Finding> evidence = groups.computeIfAbsent(main, first -> new ArrayList<>());
            if (!main.equals(finding)) {
                evidence.add(finding);
            }
        }
        return groups.entrySet().stream()
                .map(group -> new FindingGroup(group.getKey(), List.copyOf(group.getValue())))
                .toList();
    }

    /** A line for each finding beneath the main one. An error keeps its own fix. */
    public List<String> evidenceLines() {
        return evidence.stream()
                .map(finding -> (finding.devices().isEmpty() ? "" : Words.names(finding.devices()) + ": ")
                        + finding.message()
                        + finding.difference()
                                .map(difference -> " " + difference)
                                .orElse("")
                        + (finding.isError() ? " " + finding.fix() : "")
                        + " [" + finding.code() + "]")
                .toList();
    }

    private static boolean isMeasured(Finding finding) {
        return finding.log() != null;
    }
}
