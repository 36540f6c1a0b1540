package dev.fabricbench.engine.playbook;

import static java.util.Objects.requireNonNull;

import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Variable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An immutable set of variables, each of which is either authored or data. */
public record Bindings(Map<String, Variable> variables) implements Scope {
    public static final Bindings NONE = new Bindings(Map.of());

    public Bindings withAuthored(Map<String, ? extends @Nullable Object> values) {
        return with(values, true);
    }

    public Bindings withData(Map<String, ? extends @Nullable Object> values) {
        return with(values, false);
    }

    public Bindings withData(String name, @Nullable Object value) {
        return withData(Collections.singletonMap(name, value));
    }

    public Bindings withAllOf(Scope scope) {
        Map<String, Variable> all = new LinkedHashMap<>();
        scope.names().forEach(name -> all.put(name, requireNonNull(scope.find(name))));
        return and(new Bindings(all));
    }

    public Bindings and(Bindings later) {
        Map<String, Variable> all = new LinkedHashMap<>(variables);
        all.putAll(later.variables);
        return new Bindings(Collections.unmodifiableMap(all));
    }

    @Override
    public @Nullable Variable find(String name) {
        return variables.get(name);
    }

    @Override
    public Set<String> names() {
        return variables.keySet();
    }

    private Bindings with(Map<String, ? extends @Nullable Object> values, boolean authored) {
        if (values.isEmpty()) {
            return this;
        }
        Map<String, Variable> all = new LinkedHashMap<>(variables);
        values.forEach((name, value) -> all.put(name, new Variable(value, authored)));
        return new Bindings(Collections.unmodifiableMap(all));
    }
}
