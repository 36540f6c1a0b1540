package dev.fabricbench.engine.playbook;

import dev.fabricbench.remote.problem.Location;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * An action with the keywords that say where, when and how often it runs.
 *
 * @param name as written, so possibly a template; empty if the task has none
 */
public record Task(Location location, String name, Action action, Optional<Loop> loop, Ancestry ancestry)
        implements Step {
    public Keywords keywords() {
        return ancestry.keywords();
    }

    /** The task's heading, given its rendered name. */
    public String title(String renderedName) {
        String own = renderedName.isEmpty() ? action.name() : renderedName;
        return ancestry.role()
                .filter(role -> !(action instanceof Action.IncludeRole))
                .map(role -> role.name() + " : " + own)
                .orElse(own);
    }

    @Override
    public Stream<Task> tasks() {
        return Stream.of(this);
    }

    @Override
    public Optional<Step> keeping(Predicate<Task> wanted) {
        return wanted.test(this) ? Optional.of(this) : Optional.empty();
    }
}
