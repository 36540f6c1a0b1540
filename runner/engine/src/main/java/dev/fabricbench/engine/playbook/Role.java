package dev.fabricbench.engine.playbook;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One use of a role, with the variables that it brings.
 *
 * @param variables those of vars/main.yml
 * @param given the {@code vars} of this use
 * @param parameters the keys of this use that are not keywords
 */
public record Role(
        String name,
        Path directory,
        Map<String, @Nullable Object> defaults,
        Map<String, @Nullable Object> variables,
        Map<String, @Nullable Object> given,
        Map<String, @Nullable Object> parameters,
        List<Role> dependencies) {

    /** The roles that this one needs, directly or not, each after its own dependencies. */
    public Stream<Role> allDependencies() {
        return dependencies.stream().flatMap(Role::withDependencies);
    }

    public Bindings exportedDefaults() {
        return merged(Role::defaults);
    }

    public Bindings exportedVariables() {
        return merged(Role::variables);
    }

    private Stream<Role> withDependencies() {
        return Stream.concat(allDependencies(), Stream.of(this));
    }

    private Bindings merged(Function<Role, Map<String, @Nullable Object>> part) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>();
        withDependencies().forEach(role -> all.putAll(part.apply(role)));
        return Bindings.NONE.withAuthored(all);
    }
}
