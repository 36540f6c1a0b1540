package dev.fabricbench.bench.results.compare;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.Unit;
import dev.fabricbench.bench.results.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something about the nodes or the steps that is not what it was. */
public record SetupDifference(String what, String old, String current) {
    /** What stands for the rates of a run that did not record them node by node. */
    private static final String NODE_RATES = "each node's link rates";

    static List<SetupDifference> between(List<Run> old, Run current) {
        boolean withRates = Stream.concat(old.stream(), Stream.of(current)).allMatch(SetupDifference::hasNodeRates);
        Map<String, Set<String>> before = facts(old, withRates);
        Map<String, Set<String>> after = facts(List.of(current), withRates);
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(what -> !Objects.equals(before.get(what), after.get(what)))
                .map(what -> new SetupDifference(what, words(before.get(what)), words(after.get(what))))
                .toList();
    }

    /** What the nodes have, by component. Each has the usual value, and then the nodes that have another. */
    public static Map<String, String> ofNodes(Run run, boolean withRates) {
        Map<String, Map<String, List<String>>> hosts = new TreeMap<>();
        for (HostRecord node : run.nodes()) {
            Map<String, @Nullable String> facts = new HashMap<>(node.versions());
            facts.put("target", node.target());
            facts.put("size", node.size());
            facts.put("region", node.region());
            if (withRates) {
                node.linkRates().forEach((device, rate) -> facts.put(device + " link rate", rate(rate)));
            }
            facts.forEach((what, value) -> {
                if (value != null) {
                    hosts.computeIfAbsent(what, first -> new TreeMap<>())
                            .computeIfAbsent(value, first -> new ArrayList<>())
                            .add(node.name());
                }
            });
        }
        Map<String, String> described = new TreeMap<>();
        hosts.forEach((what, byValue) -> described.put(what, withExceptions(byValue)));
        return described;
    }

    public static boolean hasNodeRates(Run run) {
        return run.nodes().stream().anyMatch(node -> !node.linkRates().isEmpty());
    }

    private static String withExceptions(Map<String, List<String>> hosts) {
        String usual = Collections.max(
                        hosts.entrySet(),
                        Comparator.comparingInt(value -> value.getValue().size()))
                .getKey();
        return usual
                + hosts.entrySet().stream()
                        .filter(value -> !value.getKey().equals(usual))
                        .map(value -> "; " + value.getKey() + " on " + Words.names(value.getValue()))
                        .collect(joining());
    }

    private static Map<String, Set<String>> facts(List<Run> runs, boolean withRates) {
        Map<String, Set<String>> facts = new TreeMap<>();
        for (Run run : runs) {
            note(facts, "nodes", Integer.toString(run.nodes().size()));
            if (run.invocation() != null) {
                note(facts, "fabricbench", run.invocation().version());
            }
            ofNodes(run, withRates).forEach((what, value) -> note(facts, what, value));
            note(facts, NODE_RATES, hasNodeRates(run) ? "recorded" : "not recorded");
            for (Step step : run.steps()) {
                step.options().forEach((option, value) -> note(facts, step.name() + ": " + option, value));
                step.linkRates().forEach((path, rate) -> note(facts, path + " link rate", rate(rate)));
            }
        }
        return facts;
    }

    private static String rate(double bytesPerSecond) {
        return new Quantity(bytesPerSecond, Unit.BYTES_PER_SECOND).toString();
    }

    private static void note(Map<String, Set<String>> facts, String what, String value) {
        facts.computeIfAbsent(what, first -> new TreeSet<>()).add(value);
    }

    private static String words(@Nullable Set<String> values) {
        return values == null ? "none" : String.join(", ", values);
    }
}
