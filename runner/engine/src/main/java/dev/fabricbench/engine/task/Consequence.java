package dev.fabricbench.engine.task;

import dev.fabricbench.engine.module.Effect;
import dev.fabricbench.engine.playbook.Bindings;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that the engine does once a task has succeeded. */
public sealed interface Consequence {
    /** Changes variables or the inventory; for the delegate, if there is one, instead of the task's host. */
    record Apply(Effect effect, Optional<String> delegate) implements Consequence {}

    /** Takes effect only if the task has changed something. */
    record Notify(String handler) implements Consequence {}

    /**
     * Loads and runs a file or a role.
     *
     * @param label what the output says of the loop's item, or nothing
     */
    record Include(Map<String, @Nullable Object> arguments, Bindings loopVariables, String label)
            implements Consequence {}
}
