package dev.fabricbench.remote.problem;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects problems, so that a user sees all of them at once. */
public final class Problems {
    private final Set<Problem> found = new LinkedHashSet<>();

    public void add(@Nullable Location location, String message) {
        found.add(new Problem(location, message));
    }

    /** Runs a step, and keeps its problems instead of stopping at them. */
    public <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (ProblemException e) {
            found.addAll(e.problems());
            return Optional.empty();
        }
    }

    public boolean isEmpty() {
        return found.isEmpty();
    }

    public void throwIfAny(ProblemException.Category category) {
        if (!found.isEmpty()) {
            throw new ProblemException(category, List.copyOf(found));
        }
    }
}
