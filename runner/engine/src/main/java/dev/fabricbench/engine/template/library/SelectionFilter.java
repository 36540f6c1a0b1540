package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.language.CallArguments;
import dev.fabricbench.engine.template.language.PluginType;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Filters that apply another filter or a test to each item. Items may be undefined. */
enum SelectionFilter implements Builtin {
    MAP,
    SELECT,
    REJECT,
    SELECTATTR,
    REJECTATTR;

    @Override
    public String signature() {
        return this == SELECTATTR || this == REJECTATTR ? "attribute * **" : "* **";
    }

    @Override
    public Object apply(Call call) {
        List<@Nullable Object> results = new ArrayList<>();
        for (Object item : Python.isTrue(call.subject()) ? Containers.iterate(call.subject()) : List.of()) {
            if (this == MAP) {
                results.add(
                        call.rest().isEmpty()
                                ? attribute(item, call.options())
                                : applyNamed(PluginType.FILTER, item, call));
            } else if (passes(AttributeAccess.path(item, call.get("attribute")), call)
                    == (this == SELECT || this == SELECTATTR)) {
                results.add(item);
            }
        }
        return results;
    }

    private static boolean passes(@Nullable Object value, Call call) {
        return Python.isTrue(call.rest().isEmpty() ? value : applyNamed(PluginType.TEST, value, call));
    }

    private static @Nullable Object applyNamed(PluginType type, @Nullable Object value, Call call) {
        List<@Nullable Object> rest = call.rest();
        return type.apply(
                Texts.require(rest.get(0)),
                value,
                new CallArguments(rest.subList(1, rest.size()), call.options()),
                call.context());
    }

    private static @Nullable Object attribute(@Nullable Object item, Map<String, @Nullable Object> options) {
        if (!options.containsKey("attribute") || !Set.of("attribute", "default").containsAll(options.keySet())) {
            throw new TemplateException("it takes a filter's name, or attribute= with an optional default=");
        }
        Object value = AttributeAccess.path(item, options.get("attribute"));
        return value instanceof Marker && options.get("default") != null ? options.get("default") : value;
    }
}
