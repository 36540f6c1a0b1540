package dev.fabricbench.engine.template;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Variables that are all authored, or all data. */
record MapScope(Map<String, ? extends @Nullable Object> values, boolean authored) implements Scope {
    @Override
    public @Nullable Variable find(String name) {
        Object value = values.get(name);
        return value != null || values.containsKey(name) ? new Variable(value, authored) : null;
    }

    @Override
    public Set<String> names() {
        return values.keySet();
    }
}
