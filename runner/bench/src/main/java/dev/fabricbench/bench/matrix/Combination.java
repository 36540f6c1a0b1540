package dev.fabricbench.bench.matrix;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One value for each name of a matrix. A name that begins with a capital is an environment variable's. */
public record Combination(Map<String, String> values) {
    public static final Combination NONE = new Combination(Map.of());
    public static final String NODES = "nodes";
    public static final String RANKS_PER_NODE = "ranks_per_node";

    /** Stands for a variable that the matrix leaves as it is. */
    public static final String DEFAULT = "(default)";

    public Combination {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    public static boolean isVariable(String name) {
        return Character.isUpperCase(name.charAt(0));
    }

    public static boolean isCount(String name) {
        return name.equals(NODES) || name.equals(RANKS_PER_NODE);
    }

    public Map<String, String> environment() {
        Map<String, String> variables = new TreeMap<>(values);
        variables
                .entrySet()
                .removeIf(
                        entry -> !isVariable(entry.getKey()) || entry.getValue().equals(DEFAULT));
        return variables;
    }

    public Optional<Integer> nodes() {
        return count(NODES);
    }

    public Optional<Integer> ranksPerNode() {
        return count(RANKS_PER_NODE);
    }

    public Optional<Integer> count(String name) {
        return Optional.ofNullable(values.get(name))
                .filter(text -> text.matches("[1-9]\\d{0,8}"))
                .map(Integer::valueOf);
    }

    public Combination with(String name, String value) {
        Map<String, String> more = new TreeMap<>(values);
        more.put(name, value);
        return new Combination(more);
    }

    public Combination without(String name) {
        Map<String, String> fewer = new TreeMap<>(values);
        fewer.remove(name);
        return new Combination(fewer);
    }

    /** {@code UCX_RNDV_THRESH=8192 nodes=4}. */
    @Override
    public String toString() {
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .collect(joining(" "));
    }
}
