package dev.fabricbench.bench.matrix;

import dev.fabricbench.remote.connection.ShellWords;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The values to try for each name, in the order that the user gave them. */
public record Matrix(Map<String, List<String>> values, Scaling scaling) {
    public static final Matrix NONE = new Matrix(Map.of(), Scaling.STRONG);

    /** The name under which a step's options record the scaling. */
    public static final String SCALING = "scaling";

    private static final String OPTION = "matrix ";

    public Matrix {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    public boolean isEmpty() {
        return values.isEmpty();
    }

    /** Without any names there is one combination, which sets nothing. */
    public List<Combination> combinations() {
        List<Combination> combinations = List.of(Combination.NONE);
        for (Map.Entry<String, List<String>> entry : values.entrySet()) {
            combinations = combinations.stream()
                    .flatMap(partial -> entry.getValue().stream().map(value -> partial.with(entry.getKey(), value)))
                    .toList();
        }
        return combinations;
    }

    /** As the results record it. A resumed run must have the same. */
    public Map<String, String> options() {
        Map<String, String> options = new TreeMap<>();
        values.forEach((name, tried) -> options.put(OPTION + name, ShellWords.join(tried)));
        if (!isEmpty()) {
            options.put(SCALING, scaling.label());
        }
        return options;
    }

    /** From a step's recorded options, the order of its combinations: by name, and then as the values were given. */
    public static Comparator<Map<String, String>> order(Map<String, String> options) {
        Map<String, List<String>> tried = new TreeMap<>();
        options.forEach((option, values) -> {
            if (option.startsWith(OPTION)) {
                tried.put(option.substring(OPTION.length()), ShellWords.split(values));
            }
        });
        return Comparator.comparing(
                combination -> tried.entrySet().stream()
                        .mapToInt(name -> name.getValue().indexOf(combination.getOrDefault(name.getKey(), "")))
                        .toArray(),
                Arrays::compare);
    }

    /** From a step's recorded options, how many combinations one ranking should have. */
    public static long combinationsForEachCountOfNodes(Map<String, String> options) {
        return options.entrySet().stream()
                .filter(option ->
                        option.getKey().startsWith(OPTION) && !option.getKey().equals(OPTION + Combination.NODES))
                .mapToLong(option -> ShellWords.split(option.getValue()).size())
                .reduce(1, Math::multiplyExact);
    }
}
