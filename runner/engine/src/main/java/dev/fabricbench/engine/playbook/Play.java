package dev.fabricbench.engine.playbook;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.remote.problem.Location;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Steps for a set of hosts.
 *
 * @param sections pre_tasks, roles with tasks, and post_tasks; handlers run after each
 * @param handlers a list for each file that defines some, in the order in which they run
 */
public record Play(
        Location location,
        String name,
        Ancestry ancestry,
        PlayVariables variables,
        Task gatherFacts,
        List<List<Step>> sections,
        List<List<Task>> handlers,
        PlayRoles roles) {

    public Keywords keywords() {
        return ancestry.keywords();
    }

    /** The hosts as they were written. */
    public String pattern() {
        return keywords().flattened(Keyword.HOSTS).stream()
                .map(Object::toString)
                .collect(joining(","));
    }

    /** The name as it was written, or else the hosts. */
    public String title() {
        return name.isEmpty() ? pattern() : name;
    }

    /** Every task that is known before the run, in order. */
    public Stream<Task> tasks() {
        return sections.stream().flatMap(List::stream).flatMap(Step::tasks);
    }

    /** The same play with only some of its tasks. The test sees them in order. */
    public Play keeping(Predicate<Task> wanted) {
        List<List<Step>> kept =
                sections.stream().map(steps -> Step.keep(steps, wanted)).toList();
        return new Play(location, name, ancestry, variables, gatherFacts, kept, handlers, roles);
    }
}
