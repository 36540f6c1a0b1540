package dev.fabricbench.engine.module.spec;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A task's rendered arguments, checked against its module's specification. */
public final class ModuleArguments {
    private final Map<String, @Nullable Object> given;

    ModuleArguments(Map<String, @Nullable Object> given) {
        this.given = Collections.unmodifiableMap(given);
    }

    /** The value of an option that is required or has a default. */
    public <T> T get(Option<T> option) {
        return find(option).orElseThrow();
    }

    /** The value given, else the default, else nothing. A null counts as not given. */
    public <T> Optional<T> find(Option<T> option) {
        Object value = given.get(option.name());
        return Optional.ofNullable(
                value == null || option.isLeftOut(value) ? option.defaultValue() : option.convert(value));
    }

    /** As {@link #find}, for options where playbooks write an empty text to mean none. */
    public Optional<String> findFilled(Option<String> option) {
        return find(option).filter(text -> !text.isEmpty());
    }

    public boolean has(Option<?> option) {
        return !option.isLeftOut(given.get(option.name()));
    }

    /** A copy of the arguments without these options. */
    public Map<String, @Nullable Object> allBut(Option<?>... options) {
        Map<String, @Nullable Object> rest = new LinkedHashMap<>(given);
        for (Option<?> option : options) {
            rest.remove(option.name());
        }
        return rest;
    }

    /** Every argument as given, under its option's main name, for modules that accept any name. */
    public Map<String, @Nullable Object> all() {
        return given;
    }
}
