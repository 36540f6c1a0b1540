package dev.fabricbench.engine.template;

import org.jspecify.annotations.Nullable;

/**
 * A variable's value, and whether templates in it are evaluated.
 *
 * @param authored true for what a user wrote; false for facts, results and anything already evaluated
 */
public record Variable(@Nullable Object value, boolean authored) {
    /** A value whose templates are evaluated each time, and only as far as, it is used. */
    public static Variable authored(@Nullable Object value) {
        return new Variable(value, true);
    }

    /** A value that is never evaluated, whatever it looks like. */
    public static Variable data(@Nullable Object value) {
        return new Variable(value, false);
    }
}
