package dev.fabricbench.engine.playbook;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One entry in a list of tasks. */
public sealed interface Step permits Task, Step.Block, Step.RoleRun {
    /** The tasks in this step, in order. */
    Stream<Task> tasks();

    /** This step with only the wanted tasks, unless none is left. */
    Optional<Step> keeping(Predicate<Task> wanted);

    static List<Step> keep(List<Step> steps, Predicate<Task> wanted) {
        return steps.stream().flatMap(step -> step.keeping(wanted).stream()).toList();
    }

    /** A block, or the tasks of an imported file. */
    record Block(List<Step> body, List<Step> rescue, List<Step> always) implements Step {
        public static Block of(List<Step> body) {
            return new Block(body, List.of(), List.of());
        }

        @Override
        public Stream<Task> tasks() {
            return Stream.of(body, rescue, always).flatMap(List::stream).flatMap(Step::tasks);
        }

        @Override
        public Optional<Step> keeping(Predicate<Task> wanted) {
            Block kept = new Block(keep(body, wanted), keep(rescue, wanted), keep(always, wanted));
            return kept.body.isEmpty() && kept.rescue.isEmpty() && kept.always.isEmpty()
                    ? Optional.empty()
                    : Optional.of(kept);
        }
    }

    /**
     * One use of a role.
     *
     * @param identity equal for uses that count as the same; unless it is repeatable, a host runs only the first
     */
    record RoleRun(List<?> identity, boolean repeatable, List<Step> dependencies, List<Step> body) implements Step {
        @Override
        public Stream<Task> tasks() {
            return Stream.concat(dependencies.stream(), body.stream()).flatMap(Step::tasks);
        }

        @Override
        public Optional<Step> keeping(Predicate<Task> wanted) {
            RoleRun kept = new RoleRun(identity, repeatable, keep(dependencies, wanted), keep(body, wanted));
            return kept.dependencies.isEmpty() && kept.body.isEmpty() ? Optional.empty() : Optional.of(kept);
        }
    }
}
