package dev.fabricbench.bench.tool.custom;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Labelled;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Unit;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Problems;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a step's {@code figures}, so that a mistake in it is found before anything is launched. */
public final class FigurePatterns {
    private static final List<String> KEYS = List.of("metric", "pattern", "unit", "better", "take", "file");
    private static final String EXAMPLE =
            "{metric: throughput, pattern: 'solved at ([0-9.]+)', unit: steps/s, better: higher}";
    private static final int MOST = 32;
    private static final int LONGEST_PATTERN = 1000;

    private final Map<String, String> entry = new LinkedHashMap<>();
    private final String where;

    private FigurePatterns(Map<?, ?> entry, String where) {
        entry.forEach((key, value) -> {
            if (value != null) {
                this.entry.put(String.valueOf(key), value.toString());
            }
        });
        this.where = where;
    }

    /** Reads the option as it comes from YAML, and reports a mistake for each entry that has one. */
    public static List<FigurePattern> parse(@Nullable Object option) {
        List<?> entries = option instanceof List<?> list
                ? list
                : Stream.ofNullable(option).toList();
        if (entries.size() > MOST) {
            throw ProblemException.failed(
                    "figures: a step takes at most " + MOST + ", and this one has " + entries.size() + ".");
        }
        Problems problems = new Problems();
        Map<String, FigurePattern> figures = new LinkedHashMap<>();
        for (int place = 0; place < entries.size(); place++) {
            String where = "figures, entry " + (place + 1) + ": ";
            if (entries.get(place) instanceof Map<?, ?> entry) {
                problems.attempt(() -> new FigurePatterns(entry, where).read())
                        .map(figure -> figures.put(figure.metric().name(), figure))
                        .ifPresent(earlier -> problems.add(
                                null, where + "the metric " + earlier.metric().name() + " is there already."));
            } else {
                problems.add(null, where + "must be a mapping such as " + EXAMPLE + ".");
            }
        }
        problems.throwIfAny(ProblemException.Category.FAILED);
        return List.copyOf(figures.values());
    }

    private FigurePattern read() {
        for (String key : entry.keySet()) {
            if (!KEYS.contains(key)) {
                throw mistake(Suggestions.unknown("key", key, KEYS));
            }
        }
        String unit = entry.getOrDefault("unit", "").strip();
        if (!unit.matches("\\P{Cc}{0,24}")) {
            throw mistake("unit must be a short symbol, such as steps/s.");
        }
        Quantity one =
                Quantity.one(unit).orElseGet(() -> new Quantity(1, unit.isEmpty() ? Unit.COUNT : new Unit(unit)));
        Optional<String> file = Optional.ofNullable(entry.get("file"));
        if (file.filter(name -> !name.matches("\\P{Cc}+") || name.equals("--")).isPresent()) {
            throw mistake("file must be the name of a file on the first host.");
        }
        return new FigurePattern(
                new Metric(name(), one.unit(), better(one.unit())),
                pattern(),
                unit,
                one.value(),
                choice("take", Take.values()),
                file);
    }

    private String name() {
        String name = required("metric");
        if (name.equals(Metric.TIME.name()) || name.equals("speedup")) {
            throw mistake(
                    "the metric " + name + " is always there. Give yours another name, such as solver_" + name + ".");
        }
        if (!name.matches("[A-Za-z][\\w.-]{0,39}")) {
            throw mistake("a metric's name begins with a letter, and has up to 40 letters, digits and _ . or -.");
        }
        return name;
    }

    private Pattern pattern() {
        String text = required("pattern");
        if (text.length() > LONGEST_PATTERN) {
            throw mistake("a pattern has at most " + LONGEST_PATTERN + " characters.");
        }
        try {
            Pattern pattern = Pattern.compile(text, Pattern.MULTILINE);
            if (pattern.matcher("").groupCount() != 1) {
                throw mistake("the pattern needs exactly one group, around the number, as in 'solved at ([0-9.]+)'."
                        + " Write other groups as (?:...).");
            }
            return pattern;
        } catch (PatternSyntaxException e) {
            throw mistake("the pattern is not a regular expression: " + e.getDescription() + ", near character "
                    + (e.getIndex() + 1) + ".");
        }
    }

    private Metric.Better better(Unit unit) {
        return choice("better", Metric.Better.values()).orElseGet(() -> {
            if (unit.equals(Unit.SECONDS)) {
                return Metric.Better.LOWER;
            }
            if (unit.symbol().endsWith("/s")) {
                return Metric.Better.HIGHER;
            }
            throw mistake("say which way is better, with better: higher or better: lower.");
        });
    }

    private <T extends Labelled> Optional<T> choice(String key, T[] choices) {
        return Optional.ofNullable(entry.get(key))
                .map(given -> Stream.of(choices)
                        .filter(choice -> choice.label().equals(given))
                        .findFirst()
                        .orElseThrow(() -> mistake(key + " is '" + given + "', but must be one of "
                                + Stream.of(choices).map(Labelled::label).collect(joining(", ")) + ".")));
    }

    private String required(String key) {
        return Optional.ofNullable(entry.get(key))
                .orElseThrow(() -> mistake("needs a " + key + ", as in " + EXAMPLE + "."));
    }

    private ProblemException mistake(String message) {
        return ProblemException.failed(where + message);
    }
}
