package dev.fabricbench.engine.module;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A change to variables or the inventory that a module asks of the engine. Where it changes the inventory, the engine
 * marks the task as changed.
 */
public sealed interface Effect {
    /** Gathered facts, named without the "ansible_" prefix as under {@code ansible_facts}. They are data. */
    record Facts(Map<String, @Nullable Object> values) implements Effect {}

    /** The rendered values of set_fact. They are data. Cacheable ones also go under {@code ansible_facts}. */
    record SetFacts(Map<String, @Nullable Object> values, boolean cacheable) implements Effect {}

    /** The variables of include_vars. They come from the user's files and are rendered when used. */
    record IncludeVariables(Map<String, @Nullable Object> values) implements Effect {}

    /** Adds a host, or more groups and variables to a known one. The values are data. */
    record AddHost(String name, List<String> groups, Map<String, @Nullable Object> variables) implements Effect {}

    /** Puts the task's host in a group, which is created under its parents if need be. */
    record JoinGroup(String group, List<String> parents) implements Effect {}
}
