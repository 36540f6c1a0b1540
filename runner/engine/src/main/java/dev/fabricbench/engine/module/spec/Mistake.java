package dev.fabricbench.engine.module.spec;

import org.jspecify.annotations.Nullable;

/** Something wrong in a task's arguments. The key, as the task spells it, lets the caller find the line. */
public record Mistake(@Nullable String key, String message) {}
