package dev.fabricbench.engine.module;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a module did. A failed task may also have changed something.
 *
 * @param values the return values, without changed, failed and skipped
 * @param alwaysShown whether the values are what the user asked to see, as with debug
 */
public record ModuleResult(
        Status status,
        boolean changed,
        Map<String, @Nullable Object> values,
        List<Effect> effects,
        List<Diff> diffs,
        List<String> warnings,
        boolean alwaysShown) {

    public enum Status {
        OK,
        FAILED,
        SKIPPED
    }

    public static ModuleResult ok() {
        return changedIf(false);
    }

    public static ModuleResult changedIf(boolean changed) {
        return new ModuleResult(Status.OK, changed, Map.of(), List.of(), List.of(), List.of(), false);
    }

    public static ModuleResult failed(String message) {
        return ok().failing(message);
    }

    public static ModuleResult skipped(String message) {
        return ok().as(Status.SKIPPED).with("msg", message);
    }

    public ModuleResult failing(String message) {
        return as(Status.FAILED).with("msg", message);
    }

    public ModuleResult as(Status other) {
        return new ModuleResult(other, changed, values, effects, diffs, warnings, alwaysShown);
    }

    public ModuleResult withChanged(boolean now) {
        return new ModuleResult(status, now, values, effects, diffs, warnings, alwaysShown);
    }

    public ModuleResult alsoChangedIf(boolean more) {
        return withChanged(changed || more);
    }

    /** The outcome of this and then another piece of work, whose values take precedence. */
    public ModuleResult and(ModuleResult next) {
        return new ModuleResult(
                        isFailed() ? status : next.status,
                        changed || next.changed,
                        values,
                        concat(effects, next.effects),
                        concat(diffs, next.diffs),
                        concat(warnings, next.warnings),
                        alwaysShown)
                .with(next.values);
    }

    /** Keeps what happened and drops the return values, unless they explain a failure. */
    public ModuleResult withoutValues() {
        return isFailed() ? this : new ModuleResult(status, changed, Map.of(), effects, diffs, warnings, alwaysShown);
    }

    /** Adds a return value: null, a String, Boolean, Long or Double, or a list or map of those. */
    public ModuleResult with(String name, @Nullable Object value) {
        return with(Collections.singletonMap(name, value instanceof Integer small ? Long.valueOf(small) : value));
    }

    public ModuleResult with(Map<String, ? extends @Nullable Object> more) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>(values);
        all.putAll(more);
        return new ModuleResult(
                status, changed, Collections.unmodifiableMap(all), effects, diffs, warnings, alwaysShown);
    }

    public ModuleResult withEffect(Effect effect) {
        return new ModuleResult(
                status, changed, values, concat(effects, List.of(effect)), diffs, warnings, alwaysShown);
    }

    /** Returns facts, and has the engine store them. */
    public ModuleResult withFacts(Map<String, @Nullable Object> facts) {
        return with("ansible_facts", facts).withEffect(new Effect.Facts(facts));
    }

    public ModuleResult withDiffs(List<Diff> more) {
        return new ModuleResult(status, changed, values, effects, concat(diffs, more), warnings, alwaysShown);
    }

    public ModuleResult withWarning(String warning) {
        return new ModuleResult(
                status, changed, values, effects, diffs, concat(warnings, List.of(warning)), alwaysShown);
    }

    public ModuleResult shown() {
        return new ModuleResult(status, changed, values, effects, diffs, warnings, true);
    }

    public boolean isFailed() {
        return status == Status.FAILED;
    }

    /** The mapping that {@code register} stores. */
    public Map<String, @Nullable Object> registered() {
        Map<String, @Nullable Object> registered = new LinkedHashMap<>();
        registered.put("changed", changed);
        registered.putAll(values);
        registered.put("failed", isFailed());
        if (status == Status.SKIPPED) {
            registered.put("skipped", true);
        }
        if (!warnings.isEmpty()) {
            registered.put("warnings", warnings);
        }
        return registered;
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return List.copyOf(both);
    }
}
