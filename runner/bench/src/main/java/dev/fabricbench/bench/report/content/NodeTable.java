package dev.fabricbench.bench.report.content;

import static java.util.Objects.requireNonNull;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.analysis.AdapterReach;
import dev.fabricbench.bench.results.analysis.RailResults;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A row for each node, with the worst first: where it stands, and what it reached on its weakest rail. */
public final class NodeTable {
    private static final List<String> WORST_FIRST = List.of("at fault", "not cleared", "good", "no fault found");

    private NodeTable() {}

    public static Table of(RunContent content) {
        Map<String, AdapterReach> reach = weakest(content);
        Map<String, String> switches = new HashMap<>();
        content.sections().forEach(section -> switches.putAll(section.switches()));
        Map<String, String> statuses = statuses(content);
        Map<String, Set<String>> codes = codes(content.run());
        Map<String, Double> shares = new HashMap<>();
        reach.forEach((host, one) -> shares.put(host, one.share()));
        return new Table(
                        List.of(
                                Table.Column.text("Node"),
                                Table.Column.text("Status"),
                                Table.Column.text("Switch"),
                                Table.Column.text("Weakest rail"),
                                Table.Column.number("Sends"),
                                Table.Column.number("Receives"),
                                Table.Column.number("Worst launch"),
                                Table.Column.text("Findings")),
                        statuses.keySet().stream()
                                .sorted(Comparator.comparingInt(
                                                (String host) -> WORST_FIRST.indexOf(statuses.get(host)))
                                        // Noise would shuffle the good nodes, which are easier to find in their own
                                        // order.
                                        .thenComparingDouble(host -> Math.min(0.95, shares.getOrDefault(host, 0.0))))
                                .map(host -> {
                                    Optional<AdapterReach> one = Optional.ofNullable(reach.get(host));
                                    return Table.Row.of(
                                            "",
                                            host,
                                            requireNonNull(statuses.get(host)),
                                            switches.getOrDefault(host, ""),
                                            one.map(it -> Words.names(it.rail().devices()))
                                                    .orElse(""),
                                            one.map(it -> it.median(it.sent())).orElse(""),
                                            one.map(it -> it.median(it.received()))
                                                    .orElse(""),
                                            one.map(it -> it.rail().format(it.worst()))
                                                    .orElse(""),
                                            String.join(", ", codes.getOrDefault(host, Set.of())));
                                })
                                .toList())
                .withoutEmptyColumns();
    }

    private static Map<String, AdapterReach> weakest(RunContent content) {
        Map<String, AdapterReach> weakest = new HashMap<>();
        content.sections().stream()
                .flatMap(section -> RailResults.judged(section.rails()).stream())
                .flatMap(rail -> AdapterReach.on(rail, content.standing().bad().keySet()).values().stream())
                .forEach(reach -> weakest.merge(
                        reach.host(), reach, (one, other) -> concern(other) < concern(one) ? other : one));
        return weakest;
    }

    /** The worst launch counts a little, so that a rail that is slow only at times is the one shown. */
    private static double concern(AdapterReach reach) {
        return 3 * reach.share() + reach.rail().share(reach.worst());
    }

    private static Map<String, String> statuses(RunContent content) {
        Map<String, String> statuses = new LinkedHashMap<>();
        content.run().nodes().forEach(node -> statuses.put(node.name(), "no fault found"));
        content.standing().good().forEach(host -> statuses.put(host, "good"));
        content.standing().uncleared().keySet().forEach(host -> statuses.put(host, "not cleared"));
        content.standing().bad().keySet().forEach(host -> statuses.put(host, "at fault"));
        return statuses;
    }

    private static Map<String, Set<String>> codes(Run run) {
        Map<String, Set<String>> codes = new HashMap<>();
        run.findings().stream()
                .filter(finding -> finding.severity() != Finding.Severity.INFO)
                .forEach(finding -> finding.hosts()
                        .forEach(host -> codes.computeIfAbsent(host, first -> new LinkedHashSet<>())
                                .add(finding.code())));
        return codes;
    }
}
