package dev.fabricbench.bench.results.compare;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.results.Run;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The old runs that a new one is held against.
 *
 * @param deployments the runs, by the set of machines that they ran on
 * @param sameNodes whether they ran on the new run's machines, in which case no other run is needed
 */
public record Baseline(List<List<Run>> deployments, boolean sameNodes) {
    static Baseline of(List<Run> old, Run current) {
        Map<Set<String>, List<Run>> byMachines =
                old.stream().collect(groupingBy(Baseline::remotes, LinkedHashMap::new, toList()));
        List<Run> same = byMachines.get(remotes(current));
        return same == null ? new Baseline(List.copyOf(byMachines.values()), false) : new Baseline(List.of(same), true);
    }

    public Stream<Run> runs() {
        return deployments.stream().flatMap(List::stream);
    }

    /** A lab's nodes are all one machine, however often it is started. */
    private static Set<String> remotes(Run run) {
        if (run.nodes().isEmpty()) {
            return run.measurements().stream()
                    .flatMap(measurement -> measurement.hosts().stream())
                    .collect(toSet());
        }
        return run.nodes().stream()
                .map(node -> "lab".equals(node.target())
                        ? "lab " + node.name()
                        : requireNonNullElse(node.instanceId(), node.name()))
                .collect(toSet());
    }
}
