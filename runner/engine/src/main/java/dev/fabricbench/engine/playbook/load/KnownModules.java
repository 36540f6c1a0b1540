package dev.fabricbench.engine.playbook.load;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the loader has to know of modules, which live in a higher layer. */
public interface KnownModules {
    /** Every short and full name. */
    Collection<String> names();

    Optional<Rules> find(String name);

    /** How one module takes its arguments. */
    interface Rules {
        /** The module's short name. */
        String name();

        boolean takesFreeForm();

        /** Whether the option holds an expression without braces. */
        boolean isExpression(String key);

        List<Flaw> unknownOptions(Collection<String> keys);

        /** Missing, conflicting and ill-typed arguments. */
        List<Flaw> mistakes(Map<String, @Nullable Object> arguments);
    }

    /** Something wrong with the argument of this key, or with the arguments as a whole. */
    record Flaw(@Nullable String key, String message) {}
}
