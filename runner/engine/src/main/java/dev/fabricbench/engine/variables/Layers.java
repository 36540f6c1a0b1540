package dev.fabricbench.engine.variables;

import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Variable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Scopes of which the last that has a name wins. */
record Layers(List<Scope> scopes) implements Scope {
    static Scope of(Scope... lowestFirst) {
        return new Layers(List.of(lowestFirst));
    }

    @Override
    public @Nullable Variable find(String name) {
        for (int layer = scopes.size() - 1; layer >= 0; layer--) {
            Variable variable = scopes.get(layer).find(name);
            if (variable != null) {
                return variable;
            }
        }
        return null;
    }

    @Override
    public Set<String> names() {
        Set<String> names = new LinkedHashSet<>();
        scopes.forEach(scope -> names.addAll(scope.names()));
        return names;
    }
}
