package dev.fabricbench.bench.results.compare;

import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.Unit;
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
    static List<SetupDifference> between(Stream<Run> old, Run current) {
        Map<String, Set<String>> before = facts(old);
        Map<String, Set<String>> after = facts(Stream.of(current));
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(what -> !Objects.equals(before.get(what), after.get(what)))
                .map(what -> new SetupDifference(what, words(before.get(what)), words(after.get(what))))
                .toList();
    }

    private static Map<String, Set<String>> facts(Stream<Run> runs) {
        Map<String, Set<String>> facts = new TreeMap<>();
        runs.forEach(run -> {
            note(facts, "nodes", Integer.toString(run.nodes().size()));
            note(
                    facts,
                    "fabricbench",
                    run.invocation() == null ? null : run.invocation().version());
            for (HostRecord node : run.nodes()) {
                note(facts, "target", node.target());
                note(facts, "size", node.size());
                note(facts, "region", node.region());
                node.versions().forEach((component, version) -> note(facts, component, version));
            }
            for (Step step : run.steps()) {
                step.options().forEach((option, value) -> note(facts, step.name() + ": " + option, value));
                step.linkRates()
                        .forEach((path, rate) ->
                                note(facts, path + " link rate", new Quantity(rate, Unit.BYTES_PER_SECOND).toString()));
            }
        });
        return facts;
    }

    private static void note(Map<String, Set<String>> facts, String what, @Nullable String value) {
        if (value != null) {
            facts.computeIfAbsent(what, first -> new TreeSet<>()).add(value);
        }
    }

    private static String words(@Nullable Set<String> values) {
        return values == null ? "none" : String.join(", ", values);
    }
}
