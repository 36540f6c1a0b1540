package dev.fabricbench.engine.playbook;

import java.util.Optional;

/**
 * What a task repeats over.
 *
 * @param lookup the NAME of with_NAME, which turns the source into items
 */
public record Loop(Optional<String> lookup, Object source, Keywords control) {}
