package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.results.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A node that differs from most others.
 *
 * @param expected the usual value, and who has it
 */
record Outlier(HostFacts node, String expected, String found) {
    /** Nodes without the value are left out. Among values that are equally common, the first node's is the usual. */
    static List<Outlier> among(List<HostFacts> nodes, Function<HostFacts, Optional<String>> property) {
        Map<String, List<HostFacts>> byValue = new LinkedHashMap<>();
        nodes.forEach(node -> property.apply(node)
                .ifPresent(value -> byValue.computeIfAbsent(value, first -> new ArrayList<>())
                        .add(node)));
        List<Map.Entry<String, List<HostFacts>>> groups = byValue.entrySet().stream()
                .sorted(Comparator.comparingInt(group -> -group.getValue().size()))
                .toList();
        return groups.stream()
                .skip(1)
                .flatMap(odd ->
                        odd.getValue().stream().map(node -> new Outlier(node, usual(groups.get(0)), odd.getKey())))
                .toList();
    }

    private static String usual(Map.Entry<String, List<HostFacts>> group) {
        List<HostFacts> nodes = group.getValue();
        return group.getKey() + " as on " + (nodes.size() == 1 ? nodes.get(0).name() : nodes.size() + " other nodes");
    }

    void note(CheckResults notes, Finding finding) {
        notes.add(node, finding.comparing(expected, found));
    }
}
