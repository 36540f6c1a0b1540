package dev.fabricbench.bench.results.analysis;

import dev.fabricbench.bench.results.Bound;
import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Expectation;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Problems;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a step's {@code expect} option, so that a mistake in it is found before anything is launched. */
public final class Expectations {
    private static final List<String> KEYS =
            List.of("path", "benchmark", "metric", "variant", "bytes", "ranks", "at_least", "at_most");
    private static final String SPEEDUP = "speedup";
    private static final String EXAMPLE = "{path: rdma, metric: bandwidth, at_least: 360 Gb/s}";

    private final Map<String, String> entry = new LinkedHashMap<>();
    private final List<Metric> metrics;
    private final Consumer<String> mistakes;

    private Expectations(Map<?, ?> entry, List<Metric> metrics, Consumer<String> mistakes) {
        entry.forEach((key, value) ->
                this.entry.put(String.valueOf(key), String.valueOf(value).strip()));
        this.metrics = metrics;
        this.mistakes = mistakes;
    }

    /**
     * Reads the option as it comes from YAML, and reports every mistake in it at once.
     *
     * @param paths the step's paths; empty while they are not known yet
     */
    public static List<Expectation> parse(
            @Nullable Object option, Collection<String> paths, @Nullable Location location) {
        return parse(option, paths, Metric.STANDARD, location);
    }

    /** The same for a tool with metrics of its own. */
    public static List<Expectation> parse(
            @Nullable Object option, Collection<String> paths, List<Metric> metrics, @Nullable Location location) {
        List<?> entries = option instanceof List<?> list
                ? list
                : Stream.ofNullable(option).toList();
        Problems problems = new Problems();
        List<Expectation> expectations = new ArrayList<>();
        for (int index = 0; index < entries.size(); index++) {
            String where = "expect, entry " + (index + 1) + ": ";
            if (entries.get(index) instanceof Map<?, ?> entry) {
                expectations.add(new Expectations(entry, metrics, mistake -> problems.add(location, where + mistake))
                        .read(paths));
            } else {
                problems.add(location, where + "must be a mapping such as " + EXAMPLE + ".");
            }
        }
        problems.throwIfAny(ProblemException.Category.INVALID_PLAYBOOK);
        return List.copyOf(expectations);
    }

    private Expectation read(Collection<String> paths) {
        entry.keySet().stream()
                .filter(key -> !KEYS.contains(key))
                .forEach(key -> mistakes.accept(Suggestions.unknown("key", key, KEYS)));
        if (!entry.containsKey("at_least") && !entry.containsKey("at_most")) {
            mistakes.accept("needs at_least or at_most, as in " + EXAMPLE + ".");
        }
        String path = entry.get("path");
        if (path != null && !paths.isEmpty() && !paths.contains(path)) {
            mistakes.accept(
                    "path '" + path + "' is not measured here; the step's paths are " + String.join(", ", paths) + ".");
        }
        Metric metric = metric();
        boolean knowsMetric = metric != null || SPEEDUP.equals(entry.get("metric"));
        Bound atLeast = knowsMetric ? bound("at_least", metric) : null;
        Bound atMost = knowsMetric ? bound("at_most", metric) : null;
        if (atLeast != null && atMost != null) {
            checkAgree(atLeast, atMost);
        }
        Expectation expectation = new Expectation(
                path,
                entry.get("benchmark"),
                metric == null ? null : metric.name(),
                entry.get("variant"),
                optional("bytes", ByteSizes::parse, "a size such as 4096 or 256 MiB"),
                optional(
                        "ranks",
                        text -> Optional.of(text)
                                .filter(digits -> digits.matches("\\d{1,9}"))
                                .map(Integer::valueOf),
                        "a whole number"),
                atLeast,
                atMost);
        if (expectation.boundsSpeedup() && paths.size() == 1) {
            mistakes.accept("a speedup needs two paths, and the step measures only " + String.join("", paths) + ".");
        }
        return expectation;
    }

    private @Nullable Metric metric() {
        List<String> names = Stream.concat(metrics.stream().map(Metric::label), Stream.of(SPEEDUP))
                .toList();
        String name = entry.get("metric");
        if (name == null) {
            mistakes.accept("needs a metric: " + String.join(", ", names) + ".");
        } else if (!names.contains(name)) {
            mistakes.accept(Suggestions.unknown("metric", name, names));
        }
        return metrics.stream()
                .filter(metric -> metric.label().equals(name))
                .findFirst()
                .orElse(null);
    }

    private @Nullable Bound bound(String key, @Nullable Metric metric) {
        return optional(key, text -> Bounds.parse(text, metric), Bounds.examples(metric));
    }

    private void checkAgree(Bound atLeast, Bound atMost) {
        if ((atLeast.kind() == Bound.Kind.SPEEDUP) != (atMost.kind() == Bound.Kind.SPEEDUP)) {
            mistakes.accept("bounds both a speedup and a value; give each an entry of its own.");
        } else if (atLeast.kind() == atMost.kind() && atLeast.value() > atMost.value()) {
            mistakes.accept("nothing is at least " + atLeast.text() + " and at most " + atMost.text() + ".");
        }
    }

    private <T> @Nullable T optional(String key, Function<String, Optional<T>> reader, String wanted) {
        String text = entry.get(key);
        Optional<T> value = Optional.ofNullable(text).flatMap(reader);
        if (text != null && value.isEmpty()) {
            mistakes.accept(key + " is '" + text + "', but must be " + wanted + ".");
        }
        return value.orElse(null);
    }
}
