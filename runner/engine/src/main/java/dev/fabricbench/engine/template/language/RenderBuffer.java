package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.python.EvaluationLimits;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Texts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a template writes. A single value keeps its type; several are joined as text; null is nothing. */
final class RenderBuffer {
    private final List<Object> values = new ArrayList<>();
    private long characters;
    private boolean closed;

    void write(@Nullable Object value) {
        if (value != null && !closed) {
            values.add(Marker.use(value));
            characters += value instanceof String text ? text.length() : 1;
            EvaluationLimits.characters(characters);
            EvaluationLimits.items(values.size());
        }
    }

    /** Drops whatever is written from now on, as happens after {@code extends}. */
    void close() {
        closed = true;
    }

    boolean isClosed() {
        return closed;
    }

    void reopen() {
        closed = false;
    }

    @Nullable
    Object value() {
        if (values.size() <= 1) {
            return values.isEmpty() ? null : values.get(0);
        }
        return Texts.join("", PlainData.forText(values));
    }
}
