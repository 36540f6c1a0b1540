package dev.fabricbench.engine.task;

import dev.fabricbench.engine.module.Effect;
import dev.fabricbench.engine.output.Heartbeat;
import dev.fabricbench.engine.playbook.Bindings;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Loop;
import dev.fabricbench.engine.template.Omit;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.variables.KeywordValues;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a task for each of its items. Later items see what earlier ones have registered and set. */
record LoopExecutor(TaskRun job, Loop loop, Heartbeat.Activity activity) {
    TaskResult run() {
        KeywordValues keywords = job.keywords(job.host());
        List<TaskResult> outcomes = new ArrayList<>();
        TaskResult start = TaskResult.guarded(() -> runItems(keywords, outcomes));
        if (start.status() != TaskResult.Status.OK) {
            return new TaskExecutor(job, Bindings.NONE, activity).show(start);
        }
        TaskResult outcome = combine(outcomes);
        job.output().showLoop(job.host(), outcome);
        return outcome;
    }

    private TaskResult runItems(KeywordValues keywords, List<TaskResult> outcomes) {
        List<@Nullable Object> items;
        try {
            items = items(keywords.scope());
        } catch (TemplateException e) {
            // A loop over something undefined is no mistake if a condition skips the task.
            return (e.isUndefined() ? falseCondition(keywords) : Optional.empty())
                    .map(TaskResult::skipped)
                    .orElseThrow(() -> e);
        }
        KeywordValues control = new KeywordValues(loop.control(), keywords.templates(), keywords.scope());
        LoopVariables variables = LoopVariables.of(control, items);
        Duration pause = control.duration(Keyword.PAUSE).orElse(Duration.ZERO);
        Bindings earlier = Bindings.NONE;
        Set<Effect> addedHosts = new HashSet<>();
        for (int index = 0; index < items.size(); index++) {
            job.services().cancellation().sleep(index == 0 ? Duration.ZERO : pause);
            Map<String, @Nullable Object> current = variables.at(index);
            TaskExecutor pass = new TaskExecutor(job, earlier.withData(current), activity);
            TaskResult outcome = unchangedIfRepeated(pass.run(), addedHosts).with(current);
            earlier = earlier.and(pass.leftBehind(outcome));
            KeywordValues afterwards = control.with(earlier.withData(current));
            String label;
            try {
                label = label(afterwards, items.get(index));
            } catch (TemplateException e) {
                if (!e.isUndefined()) {
                    throw e;
                }
                // The item itself may hold what the label was there to keep off the screen.
                label = "None";
                outcome = pass.failing(outcome, "Failed to template loop_control.label: " + e.getMessage());
            }
            pass.show(outcome, label);
            outcomes.add(withItem(outcome, current, pass.isHidden() ? "(censored due to no_log)" : label));
            if (afterwards.holds(Keyword.BREAK_WHEN).orElse(false)) {
                break;
            }
        }
        return TaskResult.of(TaskResult.Status.OK, Map.of());
    }

    private List<@Nullable Object> items(Scope scope) {
        Templates templates = job.services().templates();
        if (loop.lookup().isPresent()) {
            return templates.loop(
                    loop.lookup().get(), loop.source(), job.task().action().name(), scope);
        }
        Object items = templates.resolve(loop.source(), scope);
        if (items instanceof List<?> list) {
            return new ArrayList<>(list);
        }
        throw ProblemException.failed("'loop' must give a list, not " + Python.typeName(items)
                + ". Use dict2items for a mapping, and query() in place of lookup().");
    }

    private static String label(KeywordValues control, @Nullable Object item) {
        Optional<Object> written = control.keywords().innermost(Keyword.LABEL);
        Object label = written.isPresent() ? control.templates().resolve(written.get(), control.scope()) : item;
        if (label == Omit.VALUE) {
            throw ProblemException.failed("a loop's label cannot be omitted. Give the item itself as its default.");
        }
        return Python.str(label);
    }

    private static Optional<Object> falseCondition(KeywordValues keywords) {
        try {
            return keywords.firstFalse(Keyword.WHEN);
        } catch (TemplateException needsTheItem) {
            return Optional.empty();
        }
    }

    /** The inventory changes only after the loop, so it cannot tell that an earlier item has added the same host. */
    private static TaskResult unchangedIfRepeated(TaskResult outcome, Set<Effect> addedHosts) {
        boolean repeated = outcome.consequences(Consequence.Apply.class)
                .map(Consequence.Apply::effect)
                .anyMatch(effect -> effect instanceof Effect.AddHost && !addedHosts.add(effect));
        return repeated ? outcome.with("changed", false) : outcome;
    }

    /** An include hands its item on to the tasks that it loads. */
    private static TaskResult withItem(TaskResult outcome, Map<String, @Nullable Object> item, String label) {
        List<Consequence> consequences = outcome.consequences().stream()
                .map(consequence -> consequence instanceof Consequence.Include include
                        ? new Consequence.Include(
                                include.arguments(), Bindings.NONE.withData(item), " => (item=" + label + ")")
                        : consequence)
                .toList();
        return new TaskResult(outcome.status(), outcome.values(), consequences, outcome.ignored());
    }

    private static TaskResult combine(List<TaskResult> items) {
        TaskResult.Status status = items.stream()
                .map(TaskResult::status)
                .max(Comparator.naturalOrder())
                .orElse(TaskResult.Status.SKIPPED);
        TaskResult outcome = TaskResult.of(
                        status,
                        Map.of("results", items.stream().map(TaskResult::values).toList()))
                .with("skipped", status == TaskResult.Status.SKIPPED)
                .with("changed", items.stream().anyMatch(TaskResult::changed))
                .causing(items.stream()
                        .flatMap(item -> item.consequences().stream())
                        .toList());
        if (items.isEmpty()) {
            return outcome.with("skipped_reason", "No items in the list");
        }
        boolean ignored = items.stream().filter(item -> item.status() == status).allMatch(TaskResult::ignored);
        return switch (status) {
            case SKIPPED -> outcome.with("msg", "All items skipped");
            case OK -> outcome.with("msg", "All items completed");
            case UNREACHABLE ->
                outcome.with(Map.of("unreachable", true, "msg", "All items completed"))
                        .ignoredIf(ignored);
            case FAILED ->
                outcome.with(Map.of("failed", true, "msg", "One or more items failed"))
                        .ignoredIf(ignored);
        };
    }
}
