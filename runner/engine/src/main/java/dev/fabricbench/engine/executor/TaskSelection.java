package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Playbook;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.variables.KeywordValues;
import dev.fabricbench.engine.variables.PlayScopes;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which tasks and hosts the command line asks for. */
public record TaskSelection(
        List<String> tags, List<String> skipTags, Optional<String> limit, Optional<String> startAtTask) {
    public TaskSelection {
        tags = tags.isEmpty()
                ? List.of("all")
                : tags.stream().map(String::strip).toList();
        skipTags = skipTags.stream().map(String::strip).toList();
    }

    /** Refuses a task to start at that the playbooks do not have. */
    public void check(List<Playbook> playbooks) {
        new StartingPoint(startAtTask).check(playbooks);
    }

    /** Narrows an inventory to the limit, which has to leave a host. */
    Inventory narrow(Inventory inventory) {
        Inventory narrowed = limit.map(inventory::limitedTo).orElse(inventory);
        if (limit.isPresent()
                && narrowed.select("all").isEmpty()
                && narrowed.select("localhost").isEmpty()) {
            throw ProblemException.cannotStart(
                    "--limit " + limit.get() + " leaves no host. --list-hosts shows those there are.");
        }
        return narrowed;
    }

    /** Tells which tasks the tags select. */
    Predicate<Task> byTags(PlayScopes scopes, Templates templates) {
        return task -> selects(tagsOf(task, scopes, templates));
    }

    static Set<String> tagsOf(Task task, PlayScopes scopes, Templates templates) {
        if (!task.keywords().has(Keyword.TAGS)) {
            return Set.of();
        }
        Set<String> tags = new TreeSet<>();
        try {
            for (Object tag : new KeywordValues(task.keywords(), templates, scopes.withoutHost(task.ancestry()))
                    .items(Keyword.TAGS)) {
                Stream.of(tag.toString().split(",", -1)).map(String::strip).forEach(tags::add);
            }
        } catch (TemplateException e) {
            throw ProblemException.invalid(task.location(), e.getMessage());
        }
        return tags;
    }

    private boolean selects(Set<String> given) {
        Set<String> own = given.isEmpty() ? Set.of("untagged") : given;
        boolean wanted = own.contains("always")
                || !Collections.disjoint(own, tags)
                || (!own.contains("never") && (tags.contains("all") || (tags.contains("tagged") && !given.isEmpty())));
        boolean skipped = skipTags.contains("all")
                ? !own.contains("always") || skipTags.contains("always")
                : !Collections.disjoint(own, skipTags) || (skipTags.contains("tagged") && !given.isEmpty());
        return wanted && !skipped;
    }
}
