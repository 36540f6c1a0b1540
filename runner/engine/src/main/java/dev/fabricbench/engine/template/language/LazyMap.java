package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.HostVariables;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A mapping whose values are evaluated when first read. Changes never reach what it was made from. */
public final class LazyMap extends AbstractMap<@Nullable Object, @Nullable Object> {
    sealed interface Origin {
        Collection<?> keys();

        boolean has(@Nullable Object key);

        @Nullable
        Object load(@Nullable Object key);
    }

    private final Origin origin;
    private final Map<@Nullable Object, @Nullable Object> loaded = new HashMap<>();
    private @Nullable Set<@Nullable Object> keys;
    private final Set<@Nullable Object> removed = new HashSet<>();

    LazyMap(Origin origin) {
        this.origin = origin;
    }

    /** Copies a mapping without evaluating its values. */
    public static Map<@Nullable Object, @Nullable Object> copyOf(Map<?, ?> entries) {
        if (!(entries instanceof LazyMap lazy)) {
            return new LinkedHashMap<>(entries);
        }
        LazyMap copy = new LazyMap(lazy.origin);
        copy.keys = new LinkedHashSet<>(lazy.keys());
        copy.loaded.putAll(lazy.loaded);
        copy.removed.addAll(lazy.removed);
        return copy;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return loaded.containsKey(key) || (!removed.contains(key) && origin.has(key));
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        if (!loaded.containsKey(key) && containsKey(key)) {
            loaded.put(key, origin.load(key));
        }
        return loaded.get(key);
    }

    @Override
    public @Nullable Object put(@Nullable Object key, @Nullable Object value) {
        keys().add(key);
        return loaded.put(key, value);
    }

    @Override
    public @Nullable Object remove(@Nullable Object key) {
        Object value = get(key);
        keys().remove(key);
        loaded.remove(key);
        removed.add(key);
        return value;
    }

    @Override
    public void clear() {
        removed.addAll(keys());
        keys().clear();
        loaded.clear();
    }

    @Override
    public int size() {
        return keys().size();
    }

    @Override
    public Set<@Nullable Object> keySet() {
        return Collections.unmodifiableSet(keys());
    }

    @Override
    public Set<Map.Entry<@Nullable Object, @Nullable Object>> entrySet() {
        Map<@Nullable Object, @Nullable Object> all = new LinkedHashMap<>();
        for (Object key : keys()) {
            all.put(key, get(key));
        }
        return Collections.unmodifiableMap(all).entrySet();
    }

    private Set<@Nullable Object> keys() {
        if (keys == null) {
            keys = new LinkedHashSet<>(origin.keys());
        }
        return keys;
    }

    /** A variable's mapping. */
    record Entries(
            Map<?, ?> entries, Context context, @Nullable String author) implements Origin {
        @Override
        public Collection<?> keys() {
            return entries.keySet();
        }

        @Override
        public boolean has(@Nullable Object key) {
            // Sorted and immutable maps throw when asked for null or for a key of another type.
            return key instanceof String ? entries.containsKey(key) : new ArrayList<>(entries.keySet()).contains(key);
        }

        @Override
        public @Nullable Object load(@Nullable Object key) {
            return context.expose(entries.get(key), author);
        }
    }

    /** The variable {@code hostvars}. */
    record Hosts(HostVariables hosts, Evaluation evaluation) implements Origin {
        @Override
        public Collection<?> keys() {
            return hosts.hosts();
        }

        @Override
        public boolean has(@Nullable Object key) {
            return key instanceof String host && hosts.scopeOf(host) != null;
        }

        @Override
        public Object load(@Nullable Object key) {
            return new Context(evaluation, Objects.requireNonNull(hosts.scopeOf(String.valueOf(key)))).variables();
        }
    }

    /** All variables of a scope. */
    record Variables(Context context) implements Origin {
        @Override
        public Collection<?> keys() {
            Set<String> names = new LinkedHashSet<>(context.scope().names());
            names.remove("hostvars");
            return names;
        }

        @Override
        public boolean has(@Nullable Object key) {
            return key instanceof String name && context.scope().find(name) != null;
        }

        @Override
        public @Nullable Object load(@Nullable Object key) {
            return context.variable(String.valueOf(key));
        }
    }
}
