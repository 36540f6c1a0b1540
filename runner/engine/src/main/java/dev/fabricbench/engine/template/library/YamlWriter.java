package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.Comparison;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Numbers;
import dev.fabricbench.engine.template.python.Python;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the subject of {@code to_yaml} as libyaml does for Ansible.
 *
 * <p>SnakeYAML's emitter quotes and folds text differently, so a file would change each time the other tool wrote it.
 */
final class YamlWriter {
    private static final int MAX_KEY_LENGTH = 128;

    private final Call call;
    private final int step;
    private final @Nullable Object flowStyle;
    private final String style;
    private final YamlLines out;

    /** With a flow style of None, only collections of scalars are written in brackets. */
    YamlWriter(Call call, int step, @Nullable Object flowStyle) {
        this.call = call;
        this.step = step > 1 && step < 10 ? step : 2;
        this.flowStyle = flowStyle;
        this.style = call.text("default_style", "");
        int width = call.integer("width", 80);
        this.out = new YamlLines(width < 0 ? Integer.MAX_VALUE : width <= 2 * this.step ? 80 : width);
    }

    String write() {
        if (call.flag("explicit_start")) {
            out.word("---");
        }
        value(call.subject(), -1, false, false);
        out.indent(0);
        return out + (call.flag("explicit_end") || out.isOpenEnded() ? "...\n" : "");
    }

    /** Writes a value inside a collection that is indented by {@code outer}, which is -1 at the top. */
    private void value(@Nullable Object value, int outer, boolean inFlow, boolean inMapping) {
        int inner = Math.max(0, outer) + step;
        Collection<?> items =
                value instanceof Map<?, ?> entries ? entries.values() : value instanceof List<?> list ? list : null;
        if (items == null) {
            new YamlScalar(value, style, step, out).write(inner, inFlow, true);
        } else if (inFlow || items.isEmpty() || isFlow(items)) {
            flow(value, inner);
        } else if (value instanceof Map<?, ?> entries) {
            blockMapping(entries, outer < 0 ? 0 : inner);
        } else {
            blockSequence(items, outer < 0 ? 0 : inMapping ? outer : inner);
        }
    }

    private boolean isFlow(Collection<?> items) {
        return flowStyle == null
                ? style.isEmpty() && items.stream().noneMatch(item -> item instanceof List || item instanceof Map)
                : Python.isTrue(flowStyle);
    }

    private void blockSequence(Collection<?> items, int indent) {
        for (Object item : items) {
            out.indent(indent);
            out.dash();
            value(item, indent, false, false);
        }
    }

    private void blockMapping(Map<?, ?> entries, int indent) {
        for (Object key : keys(entries)) {
            out.indent(indent);
            entry(key, entries.get(key), indent, false);
        }
    }

    private void flow(@Nullable Object collection, int indent) {
        List<?> items = collection instanceof Map<?, ?> entries ? keys(entries) : Containers.items(collection);
        out.open(collection instanceof Map ? "{" : "[");
        for (int i = 0; i < items.size(); i++) {
            if (i > 0) {
                out.append(",");
            }
            if (out.isFull()) {
                out.indent(indent);
            }
            if (collection instanceof Map<?, ?> entries) {
                entry(items.get(i), entries.get(items.get(i)), indent, true);
            } else {
                value(items.get(i), indent, true, false);
            }
        }
        out.append(collection instanceof Map ? "}" : "]");
    }

    private void entry(@Nullable Object key, @Nullable Object value, int indent, boolean inFlow) {
        if (key instanceof List
                || Python.str(key).length() > MAX_KEY_LENGTH
                || Python.str(key).contains("\n")) {
            throw new TemplateException("a key must be one line of at most " + MAX_KEY_LENGTH + " characters");
        }
        new YamlScalar(key, style, step, out).write(indent, inFlow, false);
        out.append(":");
        value(value, indent, inFlow, true);
    }

    private List<@Nullable Object> keys(Map<?, ?> entries) {
        List<@Nullable Object> keys = new ArrayList<>(entries.keySet());
        if (call.flag("sort_keys", true)
                && (keys.stream().allMatch(String.class::isInstance)
                        || keys.stream().allMatch(Numbers::isNumber))) {
            keys.sort(Comparison::order);
        }
        return keys;
    }
}
