package dev.fabricbench.engine.playbook.load;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.engine.playbook.Ancestry;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.yaml.YamlNode;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.Problem;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.ProblemException.Category;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** One load: the problems that it has found, and the guards that keep it finite. */
final class LoadState {
    private final LoadCache library;
    private final Set<Problem> problems = new LinkedHashSet<>();
    private final Set<String> needingAnsible = new LinkedHashSet<>();
    private final Set<Path> open = new HashSet<>();
    private boolean invalid;
    private int steps;

    LoadState(LoadCache library) {
        this.library = library;
    }

    LoadCache library() {
        return library;
    }

    void invalid(Location location, String message) {
        invalid = true;
        problems.add(new Problem(location, message));
    }

    void missing(Location location, String message) {
        problems.add(new Problem(location, message));
    }

    /** Keeps a step's problems, and gives the location to those that have none. */
    <T> Optional<T> attempt(Location location, Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (ProblemException e) {
            invalid |= e.category() != Category.CANNOT_START;
            e.problems()
                    .forEach(problem -> problems.add(
                            new Problem(requireNonNullElse(problem.location(), location), problem.message())));
        } catch (TemplateException e) {
            invalid(location, e.getMessage());
        }
        return Optional.empty();
    }

    /** Reads something that may refer to itself, and gives nothing if it does. */
    <T> List<T> within(Path source, Location usedAt, Supplier<List<T>> reader) {
        Path key = source.toAbsolutePath().normalize();
        if (open.size() >= Loader.MAX_DEPTH) {
            invalid(usedAt, "imports and roles nest deeper than the limit of " + Loader.MAX_DEPTH + ".");
            return List.of();
        }
        if (!open.add(key)) {
            invalid(
                    usedAt,
                    "'" + key.getFileName() + "' leads back to itself, so loading would never end."
                            + " Break the cycle, or use an include with a condition.");
            return List.of();
        }
        try {
            return admit(usedAt) ? reader.get() : List.of();
        } finally {
            open.remove(key);
        }
    }

    /** Counts one more step, and tells whether it is within the limit. */
    boolean admit(Location location) {
        if (++steps == Loader.MAX_STEPS + 1) {
            invalid(
                    location,
                    "the playbook expands to more than the limit of " + Loader.MAX_STEPS + " tasks and imports.");
        }
        return isWithinLimit();
    }

    boolean isWithinLimit() {
        return steps <= Loader.MAX_STEPS;
    }

    /** The items of a list. An empty value has none. */
    List<YamlNode> items(YamlNode node, String what) {
        if (node instanceof YamlNode.Sequence sequence) {
            return sequence.items();
        }
        if (node.value() != null) {
            invalid(node.location(), what + " must be a list, with a '- ' before each entry.");
        }
        return List.of();
    }

    Optional<YamlNode.Mapping> mapping(YamlNode node, String what) {
        if (node instanceof YamlNode.Mapping mapping) {
            return Optional.of(mapping);
        }
        if (node.value() != null) {
            invalid(node.location(), what + " must be a mapping, with lines such as 'key: value'.");
        }
        return Optional.empty();
    }

    /** Notes that a task needs a module which only Ansible has. */
    void needsAnsible(Ancestry ancestry) {
        needingAnsible.add(
                ancestry.role().map(role -> "the role '" + role.name() + "'").orElse("those tasks"));
    }

    /** What is wrong, and last the way out if modules are missing. */
    List<Problem> problems() {
        List<Problem> all = new ArrayList<>(problems);
        if (!needingAnsible.isEmpty()) {
            all.add(
                    Problem.of(
                            "Ansible itself can run " + String.join(" and ", needingAnsible)
                                    + " on the same nodes, from a playbook of its own:"
                                    + " `fabricbench inventory > nodes.yaml`, with the same --stack, --outputs or -i, and then `ansible-playbook -i nodes.yaml THAT.yaml`."));
        }
        return all;
    }

    /** Missing files alone mean that the run cannot start; anything else makes the playbook invalid. */
    void finish() {
        if (!problems.isEmpty()) {
            throw new ProblemException(invalid ? Category.INVALID_PLAYBOOK : Category.CANNOT_START, problems());
        }
    }
}
