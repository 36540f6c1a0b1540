package dev.fabricbench.bench.doctor;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.results.Finding;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Makes one finding of those that say the same. */
final class FindingGroups {
    private static final int MOST_LINES = 8;

    private FindingGroups() {}

    /** A host's devices are joined first, and then hosts with the same devices, so that no sound device is named. */
    static List<Finding> of(List<Finding> findings) {
        List<Finding> byHost = join(findings, finding -> finding.onDevices(List.of()));
        return join(byHost, finding -> finding.onHosts(List.of())).stream()
                .sorted(Comparator.comparing(Finding::severity))
                .toList();
    }

    private static List<Finding> join(List<Finding> findings, UnaryOperator<Finding> common) {
        return findings.stream()
                .collect(groupingBy(finding -> common.apply(finding).shownBy(List.of()), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .map(same -> same.get(0)
                        .onHosts(all(same, Finding::hosts))
                        .onDevices(all(same, Finding::devices))
                        .shownBy(all(same, Finding::lines).stream()
                                .limit(MOST_LINES)
                                .toList()))
                .toList();
    }

    private static List<String> all(List<Finding> findings, Function<Finding, List<String>> part) {
        return findings.stream()
                .flatMap(finding -> part.apply(finding).stream())
                .distinct()
                .toList();
    }
}
