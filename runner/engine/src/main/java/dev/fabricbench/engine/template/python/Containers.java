package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What text, lists and mappings have in common in Python. */
public final class Containers {
    private Containers() {}

    public static boolean isIterable(@Nullable Object value) {
        return value instanceof List || value instanceof Map || value instanceof String || value == NoElse.VALUE;
    }

    /** Copies a list's items, a mapping's keys or a text's characters. Items may be markers. */
    public static List<@Nullable Object> iterate(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return new ArrayList<>(items);
        } else if (value instanceof Map<?, ?> entries) {
            return new ArrayList<>(entries.keySet());
        } else if (value instanceof String text) {
            return new ArrayList<>(Texts.characters(text));
        } else if (value == NoElse.VALUE) {
            return new ArrayList<>();
        }
        throw Python.expected("a list", value);
    }

    /** Copies as {@link #iterate} does, but fails on an item that is a marker. */
    public static List<@Nullable Object> items(@Nullable Object value) {
        List<@Nullable Object> items = iterate(value);
        for (Object item : items) {
            Marker.use(item);
        }
        return items;
    }

    public static Map<?, ?> mapping(@Nullable Object value) {
        if (value instanceof Map<?, ?> entries) {
            return entries;
        }
        throw Python.expected("a dict", value);
    }

    /** Gives {@code dict.items()}. */
    public static List<@Nullable Object> pairs(Map<?, ?> entries) {
        List<@Nullable Object> pairs = new ArrayList<>();
        for (Map.Entry<?, ?> entry : entries.entrySet()) {
            pairs.add(Tuple.pair(entry.getKey(), Marker.use(entry.getValue())));
        }
        return pairs;
    }

    /** Gives {@code dict(value)} of a mapping or a list of pairs. */
    public static Map<@Nullable Object, @Nullable Object> dictionary(@Nullable Object value) {
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        for (Object item : value instanceof Map<?, ?> mapping ? pairs(mapping) : items(value)) {
            List<@Nullable Object> pair = unpack(item, 2);
            put(entries, pair.get(0), pair.get(1));
        }
        return entries;
    }

    public static List<@Nullable Object> unpack(@Nullable Object value, int count) {
        List<@Nullable Object> items = iterate(value);
        if (items.size() != count) {
            throw new TemplateException("expected " + count + " values to unpack, not " + items.size());
        }
        return items;
    }

    public static long length(@Nullable Object value) {
        if (value instanceof String text) {
            return Texts.length(text);
        }
        return value instanceof List<?> items
                ? items.size()
                : value instanceof Map<?, ?> entries
                        ? entries.size()
                        : iterate(value).size();
    }

    public static boolean contains(@Nullable Object container, @Nullable Object item) {
        if (container instanceof String text) {
            if (item instanceof String part) {
                return text.contains(part);
            }
            throw Python.expected("text to look for in text", item);
        }
        if (container instanceof Map<?, ?> entries) {
            return entries.containsKey(keyIn(entries, item));
        }
        return indexOf(container instanceof List<?> items ? items : iterate(container), item) >= 0;
    }

    public static int indexOf(List<?> items, @Nullable Object wanted) {
        for (int i = 0; i < items.size(); i++) {
            if (Python.equal(items.get(i), wanted)) {
                return i;
            }
        }
        return -1;
    }

    public static void put(
            Map<@Nullable Object, @Nullable Object> entries, @Nullable Object key, @Nullable Object value) {
        entries.put(keyIn(entries, key), value);
    }

    /** Gives a key as the mapping spells it, since 1, 1.0 and True are one key in Python. */
    public static @Nullable Object keyIn(Map<?, ?> entries, @Nullable Object key) {
        if (key instanceof String) {
            return key;
        }
        if (!isHashable(Marker.use(key))) {
            throw Python.expected("text or a number as a key", key);
        }
        if (!Numbers.isNumber(key) || entries.containsKey(key)) {
            return key;
        }
        Object canonical = identity(key);
        if (canonical instanceof Long whole) {
            for (Object other : List.of(whole, whole.doubleValue(), whole != 0)) {
                if (entries.containsKey(other) && Python.equal(other, key)) {
                    return other;
                }
            }
        }
        return key;
    }

    public static boolean isHashable(@Nullable Object value) {
        return value instanceof Tuple || !(value instanceof List || value instanceof Map);
    }

    /** Gives a stand-in that Java's sets treat as equal exactly when Python's {@code ==} does. */
    public static @Nullable Object identity(@Nullable Object value) {
        if (value instanceof Boolean || (value instanceof Double number && number % 1 == 0)) {
            return Numbers.truncate(value);
        }
        if (value instanceof List<?> items) {
            List<@Nullable Object> parts = new ArrayList<>(List.of(Python.typeName(items)));
            for (Object item : items) {
                parts.add(identity(item));
            }
            return parts;
        }
        if (value instanceof Map<?, ?> entries) {
            Map<@Nullable Object, @Nullable Object> parts = new HashMap<>();
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                parts.put(identity(entry.getKey()), identity(entry.getValue()));
            }
            return parts;
        }
        return Marker.use(value);
    }

    /** Gives {@code value[start:stop:step]}. */
    public static Object slice(
            @Nullable Object value, @Nullable Object start, @Nullable Object stop, @Nullable Object step) {
        if (!(value instanceof List || value instanceof String)) {
            throw Python.expected("a list or text to slice", value);
        }
        List<?> items = value instanceof List<?> list ? list : iterate(value);
        long stride = step == null ? 1 : Numbers.toLong(step);
        long lowest = stride < 0 ? -1 : 0;
        long highest = items.size() + lowest;
        long from = start == null ? (stride < 0 ? highest : lowest) : clamp(start, items.size(), lowest);
        long to = stop == null ? (stride < 0 ? lowest : highest) : clamp(stop, items.size(), lowest);
        List<@Nullable Object> taken = new ArrayList<>();
        for (long index : new Range(from, to, stride)) {
            taken.add(items.get((int) index));
        }
        return value instanceof String ? Texts.join("", taken) : value instanceof Tuple ? new Tuple(taken) : taken;
    }

    private static long clamp(Object bound, int size, long lowest) {
        long index = Numbers.toLong(bound);
        return Math.max(lowest, Math.min(size + lowest, index < 0 ? index + size : index));
    }
}
