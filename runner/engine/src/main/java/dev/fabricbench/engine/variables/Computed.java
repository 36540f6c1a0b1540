package dev.fabricbench.engine.variables;

import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Variable;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Variables that are worked out when they are used. One whose value is null does not exist. */
record Computed(Set<String> names, Function<String, @Nullable Object> values) implements Scope {
    @Override
    public @Nullable Variable find(String name) {
        Object value = names.contains(name) ? values.apply(name) : null;
        return value == null ? null : Variable.data(value);
    }
}
