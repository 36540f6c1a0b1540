package dev.fabricbench.engine.config;

import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * What a setting is given.
 *
 * @param name the key in the file, or the environment variable
 * @param location the line of the file; null for an environment variable
 */
record ConfigValue(String name, String text, @Nullable Location location) {
    Problem problem(String message) {
        return new Problem(location, "'" + name + "' " + message);
    }

    /** Leaves out the text, which may be a password. */
    @Override
    public String toString() {
        return name;
    }
}
