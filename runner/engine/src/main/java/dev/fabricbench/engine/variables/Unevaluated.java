package dev.fabricbench.engine.variables;

import dev.fabricbench.engine.yaml.UnsafeText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Marks data as unsafe, so that it can stand among values that are evaluated. */
public final class Unevaluated {
    private Unevaluated() {}

    public static <K> Map<K, @Nullable Object> all(Map<K, ? extends @Nullable Object> values) {
        Map<K, @Nullable Object> marked = new LinkedHashMap<>();
        values.forEach((key, value) -> marked.put(key, mark(value)));
        return marked;
    }

    /** Marks a result of include_vars, or of a loop of them, but for the variables that were read from files. */
    static Map<Object, @Nullable Object> aroundVariables(Map<?, ?> result) {
        Map<Object, @Nullable Object> marked = new LinkedHashMap<>();
        result.forEach((key, value) -> {
            if (key.equals("results") && value instanceof List<?> items) {
                marked.put(
                        key,
                        items.stream()
                                .map(item -> aroundVariables((Map<?, ?>) item))
                                .toList());
            } else {
                marked.put(key, key.equals("ansible_facts") ? value : mark(value));
            }
        });
        return marked;
    }

    private static @Nullable Object mark(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return all(map);
        }
        if (value instanceof List<?> list) {
            return list.stream().<@Nullable Object>map(Unevaluated::mark).toList();
        }
        return value instanceof String text && UnsafeText.looksLikeTemplate(text) ? new UnsafeText(text) : value;
    }
}
