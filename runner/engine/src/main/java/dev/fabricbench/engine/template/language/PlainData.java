package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.Omit;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.EvaluationLimits;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.NoElse;
import dev.fabricbench.engine.template.python.Numbers;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.Range;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a template's result into plain data: lazy parts are evaluated, {@code omit} is dropped, markers fail. */
public final class PlainData {
    private final boolean forText;
    private long visited;
    private long characters;

    private PlainData(boolean forText) {
        this.forText = forText;
    }

    public static @Nullable Object of(@Nullable Object value) {
        return new PlainData(false).convert(value, 0);
    }

    /** Leaves alone what has a text but is not data, such as a range. */
    static List<@Nullable Object> forText(List<?> values) {
        return new PlainData(true).list(values, 0);
    }

    private @Nullable Object convert(@Nullable Object value, int depth) {
        EvaluationLimits.items(++visited);
        if (value instanceof String text) {
            characters = EvaluationLimits.characters(characters + text.length());
        }
        if (depth > EvaluationLimits.MAX_DEPTH) {
            throw new EvaluationLimits.Exceeded(
                    "a value holds itself, or is nested deeper than the limit of " + EvaluationLimits.MAX_DEPTH);
        }
        if (value == null || value instanceof String || Numbers.isNumber(value) || value == Omit.VALUE) {
            return value;
        } else if (value instanceof List<?> items && !(items instanceof Range)) {
            return list(items, depth + 1);
        } else if (value instanceof Map<?, ?> entries) {
            return mapping(entries, depth + 1);
        }
        return forText ? Marker.use(value) : other(Marker.use(value));
    }

    private static String other(@Nullable Object value) {
        if (value instanceof LocalDateTime) {
            return Python.str(value);
        } else if (value == NoElse.VALUE) {
            throw new TemplateException("an inline 'if' was false and has no 'else'");
        }
        throw new TemplateException("a " + Python.typeName(value) + " cannot be a result"
                + (value instanceof Range
                        ? ". Add '| list'"
                        : value instanceof Invocable
                                ? ". Call it, or write ['name'] for a key that is named like a method"
                                : ""));
    }

    private List<@Nullable Object> list(List<?> items, int depth) {
        List<@Nullable Object> plain = new ArrayList<>(items.size());
        for (Object item : items) {
            if (item != Omit.VALUE) {
                plain.add(convert(item, depth));
            }
        }
        return plain;
    }

    private Map<@Nullable Object, @Nullable Object> mapping(Map<?, ?> entries, int depth) {
        Map<@Nullable Object, @Nullable Object> plain = new LinkedHashMap<>();
        for (Object key : entries.keySet()) {
            Object value = entries.get(key);
            if (value != Omit.VALUE) {
                plain.put(convert(key, depth), convert(value, depth));
            }
        }
        return plain;
    }
}
