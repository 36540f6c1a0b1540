package dev.fabricbench.engine.module.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One option of a module. It is also the typed key to the option's value in {@link ModuleArguments}. */
public record Option<T>(
        String name,
        OptionType<T> type,
        String description,
        List<String> aliases,
        @Nullable T defaultValue,
        List<String> choices,
        boolean isRequired) {

    public static <T> Option<T> of(String name, OptionType<T> type, String description) {
        return new Option<>(name, type, description, List.of(), null, List.of(), false);
    }

    public static Option<String> text(String name, String description) {
        return of(name, OptionType.TEXT, description);
    }

    /** A boolean that is unset unless the task gives it. */
    public static Option<Boolean> bool(String name, String description) {
        return of(name, OptionType.BOOLEAN, description);
    }

    /** A boolean that is false by default. */
    public static Option<Boolean> flag(String name, String description) {
        return bool(name, description).orElse(false);
    }

    public static Option<Long> integer(String name, String description) {
        return of(name, OptionType.INTEGER, description);
    }

    /** A list of texts that is empty by default. */
    public static Option<List<String>> texts(String name, String description) {
        return of(name, OptionType.TEXTS, description).orElse(List.of());
    }

    public static Option<Map<String, @Nullable Object>> mapping(String name, String description) {
        return of(name, OptionType.MAPPING, description);
    }

    public static Option<Object> any(String name, String description) {
        return of(name, OptionType.ANY, description);
    }

    public Option<T> required() {
        return new Option<>(name, type, description, aliases, null, choices, true);
    }

    public Option<T> orElse(T value) {
        return new Option<>(name, type, description, aliases, value, choices, false);
    }

    public Option<T> alias(String... others) {
        return new Option<>(name, type, description, List.of(others), defaultValue, choices, isRequired);
    }

    public Option<T> oneOf(String... allowed) {
        return new Option<>(name, type, description, aliases, defaultValue, List.of(allowed), isRequired);
    }

    /** The name, then the aliases. */
    public List<String> names() {
        List<String> names = new ArrayList<>(aliases);
        names.add(0, name);
        return names;
    }

    boolean isLeftOut(@Nullable Object value) {
        return value == null || (type.emptyMeansDefault() && value.equals(""));
    }

    T convert(Object value) {
        T converted = type.convert(value);
        if (choices.isEmpty() || choices.contains(String.valueOf(converted))) {
            return converted;
        }
        // YAML reads a bare yes or no as a boolean, also where it was meant as one of several words.
        if (value instanceof Boolean answer && choices.contains(answer ? "yes" : "no")) {
            return type.convert(answer ? "yes" : "no");
        }
        throw new IllegalArgumentException("must be one of " + String.join(", ", choices));
    }
}
