package dev.fabricbench.engine.template;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One scope over another. */
record LayeredScope(Scope lower, Scope upper) implements Scope {
    @Override
    public @Nullable Variable find(String name) {
        Variable variable = upper.find(name);
        return variable != null ? variable : lower.find(name);
    }

    @Override
    public Set<String> names() {
        Set<String> names = new LinkedHashSet<>(lower.names());
        names.addAll(upper.names());
        return names;
    }
}
