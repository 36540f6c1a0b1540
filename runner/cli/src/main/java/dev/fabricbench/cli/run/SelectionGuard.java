package dev.fabricbench.cli.run;

import static java.util.stream.Collectors.toCollection;

import dev.fabricbench.bench.results.Words;
import dev.fabricbench.engine.executor.PlayStart;
import dev.fabricbench.engine.executor.TaskSelection;
import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Refuses a selection of hosts or tags that would leave our steps with less to measure than was meant. Ansible passes
 * over such slips and exits 0, which here would read as a good cluster. Playbooks without our steps are left alone.
 */
final class SelectionGuard {
    private static final Set<String> SPECIAL_TAGS = Set.of("all", "always", "never", "tagged", "untagged");

    private final OwnSteps steps;
    private final TaskSelection selection;
    private final List<PlayStart> withoutHosts = new ArrayList<>();
    private final List<PlayStart> withHosts = new ArrayList<>();

    SelectionGuard(OwnSteps steps, TaskSelection selection) {
        this.steps = steps;
        this.selection = selection;
    }

    /** Needs no host, so it comes before any is paid for. */
    void checkTags() {
        if (SPECIAL_TAGS.containsAll(selection.tags()) || !steps.any()) {
            return;
        }
        List<Task> tasks = steps.tasks().toList();
        Set<String> known = tasks.stream().flatMap(SelectionGuard::tags).collect(toCollection(TreeSet::new));
        boolean mayHaveOthers = known.stream().anyMatch(tag -> tag.contains("{"))
                || tasks.stream()
                        .filter(OwnSteps::isOpaque)
                        .flatMap(SelectionGuard::tags)
                        .anyMatch("always"::equals);
        known.removeAll(SPECIAL_TAGS);
        for (String tag : selection.tags()) {
            if (!mayHaveOthers && !known.contains(tag) && !SPECIAL_TAGS.contains(tag)) {
                throw ProblemException.cannotStart("--tags: " + Suggestions.unknown("tag", tag, known)
                        + (known.isEmpty()
                                ? " The playbook has no tags."
                                : " The tags are " + String.join(", ", known) + "."));
            }
        }
    }

    void checkLimit(Inventory inventory) {
        List<String> unknown = unknownInLimit(inventory);
        if (!unknown.isEmpty() && steps.any() && steps.tasks().noneMatch(SelectionGuard::changesTheInventory)) {
            throw limitRefusal(unknown);
        }
    }

    void beforePlay(PlayStart start) {
        Inventory inventory = start.inventory();
        List<String> unknownInLimit = unknownInLimit(inventory);
        // A group to leave out, such as in nodes:!drained, need not exist.
        List<String> unknown = inventory.warningsAbout(start.pattern().replaceAll("(^|[:,])\\s*![^:,]*", ""));
        boolean hasHosts = !inventory.select(start.pattern()).isEmpty();
        if (hasHosts && unknown.isEmpty() && unknownInLimit.isEmpty()) {
            withHosts.add(start);
        } else if (measures(start)) {
            if (!unknown.isEmpty()) {
                throw refusal(start, String.join(" ", unknown));
            }
            if (!unknownInLimit.isEmpty()) {
                throw limitRefusal(unknownInLimit);
            }
            withoutHosts.add(start);
        }
    }

    /** A play for one kind of node may find none, as long as another play has measured. */
    void afterRun() {
        if (!withoutHosts.isEmpty() && withHosts.stream().noneMatch(this::measures)) {
            PlayStart start = withoutHosts.get(0);
            boolean limited =
                    !start.inventory().selectIgnoringLimit(start.pattern()).isEmpty();
            throw refusal(
                    start,
                    limited
                            ? "--limit leaves none of them, so nothing was measured."
                            : "it has no host, so nothing was measured.");
        }
    }

    private boolean measures(PlayStart start) {
        return steps.tasks(start.play()).stream().anyMatch(OwnSteps::isOwn);
    }

    private List<String> unknownInLimit(Inventory inventory) {
        return selection
                .limit()
                .map(limit -> inventory.limitedTo(limit).warningsAboutLimit())
                .orElse(List.of());
    }

    private static ProblemException limitRefusal(List<String> unknown) {
        return ProblemException.cannotStart(
                "--limit: " + Words.names(unknown, " ")
                        + " A run on other nodes than you meant would give a false verdict. --list-hosts shows those there are.");
    }

    private static ProblemException refusal(PlayStart start, String cause) {
        Inventory inventory = start.inventory();
        List<String> groups = inventory.groups().keySet().stream()
                .filter(group -> !group.equals("all")
                        && !inventory.selectIgnoringLimit(group).isEmpty())
                .toList();
        String advice = inventory.hosts().isEmpty()
                ? "The inventory is empty. List the nodes in it"
                : "The inventory has hosts in " + Words.names(groups) + ". Put the nodes";
        String place = start.pattern().matches("\\w+") && !start.pattern().equals("all")
                ? " under [" + start.pattern() + "], or their group under [" + start.pattern() + ":children]."
                : " so that the pattern finds them.";
        return ProblemException.cannotStart("the play '" + start.play().title() + "' measures the hosts of '"
                + start.pattern() + "': " + cause + " " + advice + place);
    }

    private static boolean changesTheInventory(Task task) {
        return task.action().name().matches("(.*\\.)?(add_host|group_by)");
    }

    private static Stream<String> tags(Task task) {
        return task.keywords().flattened(Keyword.TAGS).stream()
                .flatMap(tag -> Stream.of(tag.toString().split(",")))
                .map(String::strip);
    }
}
