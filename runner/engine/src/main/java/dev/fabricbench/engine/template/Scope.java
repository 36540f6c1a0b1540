package dev.fabricbench.engine.template;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The variables that a template can see. Evaluation never changes them. */
public interface Scope {
    /** Gives the variable of this name, or null if there is none. */
    @Nullable
    Variable find(String name);

    /** Lists every name. Few templates need this, so it may be slow. */
    Set<String> names();

    static Scope authored(Map<String, ? extends @Nullable Object> values) {
        return new MapScope(values, true);
    }

    static Scope data(Map<String, ? extends @Nullable Object> values) {
        return new MapScope(values, false);
    }

    /** Gives this scope with other variables that take precedence over its own. */
    default Scope with(Scope upper) {
        return new LayeredScope(this, upper);
    }
}
