package dev.fabricbench.engine.variables;

import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Variable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A host's facts: under {@code ansible_facts}, and each also as {@code ansible_NAME}. */
public record Facts(Map<String, @Nullable Object> values) implements Scope {
    public static final Facts NONE = new Facts(Map.of());

    private static final String ALL = "ansible_facts";
    private static final String PREFIX = "ansible_";
    private static final Predicate<String> UNPREFIXED = Pattern.compile(
                    "ansible_local|gather_subset|module_setup|packages|services|getent_.*")
            .asMatchPredicate();
    /** A node names some facts itself, such as its interfaces. None may pass for a setting of the connection. */
    private static final Pattern SETTING = Pattern.compile(
            "host|port|user|connection|timeout|password|private_key_file|(become|sudo|ssh(?!_host_key_)).*");

    public Facts and(Map<String, @Nullable Object> gathered) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>(values);
        gathered.forEach((name, value) -> all.put(name.equals("local") ? "ansible_local" : name, value));
        return new Facts(Collections.unmodifiableMap(all));
    }

    @Override
    public @Nullable Variable find(String name) {
        if (name.equals(ALL)) {
            return Variable.data(values);
        }
        String key = UNPREFIXED.test(name) ? name : name.startsWith(PREFIX) ? name.substring(PREFIX.length()) : null;
        return key != null && values.containsKey(key) && !SETTING.matcher(key).matches()
                ? Variable.data(values.get(key))
                : null;
    }

    @Override
    public Set<String> names() {
        Set<String> names = new LinkedHashSet<>(List.of(ALL));
        values.keySet().stream()
                .filter(key -> !SETTING.matcher(key).matches())
                .forEach(key -> names.add(UNPREFIXED.test(key) ? key : PREFIX + key));
        return names;
    }
}
