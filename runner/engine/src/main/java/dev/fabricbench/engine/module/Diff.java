package dev.fabricbench.engine.module;

/** What a task changed or would change, as two texts for the terminal to compare. */
public record Diff(String subject, String before, String after) {}
