package dev.fabricbench.engine.task;

import dev.fabricbench.engine.module.Diff;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.output.Diffs;
import dev.fabricbench.engine.output.Narration;
import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.template.python.JsonDumps;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.remote.terminal.Colour;
import dev.fabricbench.remote.terminal.Terminal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Words one task's results as Ansible does, for all its hosts. */
public final class TaskOutput {
    private static final String CENSORED =
            "the output has been hidden due to the fact that 'no_log: true' was specified for this result";
    private static final int LONGEST_TEXT = 20_000;

    /**
     * How one result is shown.
     *
     * @param host the host's name, followed by its delegate's
     * @param hidden whether {@code no_log} applies
     * @param result what the module returned, if it got that far
     */
    record View(String host, boolean hidden, Optional<ModuleResult> result, boolean withDiffs) {
        View of(String another) {
            return new View(another, hidden, result, withDiffs);
        }
    }

    private final Terminal screen;
    private final Narration narration;
    private final int verbosity;
    private final Task task;
    private final String name;
    private final String title;
    private final String heading;
    private final Set<String> explained = ConcurrentHashMap.newKeySet();

    public TaskOutput(TaskServices services, Task task, String name, boolean isHandler) {
        this.screen = services.screen();
        this.narration = services.narration();
        this.verbosity = services.options().verbosity();
        this.task = task;
        this.name = name;
        this.title = task.title(name);
        this.heading = (isHandler ? "RUNNING HANDLER [" : "TASK [") + title + "]";
    }

    /** The task's name, as rendered for its first host. */
    public String name() {
        return name;
    }

    public String title() {
        return title;
    }

    public void announce() {
        narration.heading(heading);
    }

    public void line(Colour ink, String text) {
        narration.routine(heading, ink, text);
    }

    public void show(String host, TaskResult outcome) {
        show(new View(host, false, Optional.empty(), false), outcome, Optional.empty());
    }

    /** Shows the result of a task, or of the item that has this label. */
    void show(View view, TaskResult outcome, Optional<String> label) {
        String host = "[" + view.host() + "]";
        String item = label.map(text -> "(item=" + (view.hidden() ? "(censored due to no_log)" : text) + ")")
                .orElse("");
        if (!view.hidden()) {
            view.result().ifPresent(result -> warningsAndDiffs(result, view.withDiffs() && result.changed()));
        }
        if (outcome.wentWrong()) {
            String kind = outcome.status() == TaskResult.Status.FAILED ? "FAILED!" : "UNREACHABLE!";
            String start = label.isPresent() ? "failed: " + host + " " + item : "fatal: " + host + ": " + kind;
            String failure = start + " => " + JsonDumps.compact(shown(view, outcome));
            if (outcome.ignored()) {
                line(Colour.FAILED, failure);
            } else {
                narration.notable(heading, Colour.FAILED, failure);
            }
            if (!outcome.ignored()) {
                explain(view, outcome);
            } else if (label.isEmpty()) {
                ignoring();
            }
        } else if (outcome.status() == TaskResult.Status.SKIPPED) {
            line(Colour.SKIPPED, "skipping: " + host + (item.isEmpty() ? "" : " => " + item) + details(view, outcome));
        } else if (!(task.action() instanceof Action.Include)) {
            String start = (outcome.changed() ? "changed: " : "ok: ") + host + (item.isEmpty() ? "" : " => " + item);
            Colour colour = outcome.changed() ? Colour.CHANGED : Colour.OK;
            narration.working();
            if (view.result().filter(ModuleResult::alwaysShown).isPresent()
                    && task.action() instanceof Action.Call call
                    && call.name().endsWith("debug")) {
                narration.notable(heading, colour, start + details(view, outcome));
            } else {
                line(colour, start + details(view, outcome));
            }
        }
    }

    /** Shows just the status of an outcome that has been shown in full for another host. */
    public void showBriefly(String host, TaskResult outcome) {
        switch (outcome.status()) {
            case SKIPPED -> line(Colour.SKIPPED, "skipping: [" + host + "]");
            case OK ->
                line(
                        outcome.changed() ? Colour.CHANGED : Colour.OK,
                        (outcome.changed() ? "changed: [" : "ok: [") + host + "]");
            case UNREACHABLE -> line(Colour.FAILED, "fatal: [" + host + "]: UNREACHABLE!");
            case FAILED -> line(Colour.FAILED, "fatal: [" + host + "]: FAILED!");
        }
    }

    /** Ends a loop, whose items have been shown. */
    void showLoop(String host, TaskResult outcome) {
        if (outcome.status() == TaskResult.Status.SKIPPED) {
            line(Colour.SKIPPED, "skipping: [" + host + "]");
        } else if (outcome.ignored()) {
            ignoring();
        }
    }

    void retrying(String host, long left) {
        line(Colour.PLAIN, "FAILED - RETRYING: [" + host + "]: " + title + " (" + left + " retries left).");
    }

    private void ignoring() {
        line(Colour.SKIPPED, "...ignoring");
    }

    /** Repeats the message as plain text with the task's place, once for all hosts that share it. */
    private void explain(View view, TaskResult outcome) {
        String message = view.hidden()
                ? "the task failed, and no_log hides why."
                : Python.str(outcome.values().getOrDefault("msg", ""));
        Object verdict = outcome.values()
                .getOrDefault("failed_when_result", outcome.values().get("changed_when_result"));
        if (verdict != null && !verdict.equals(false) && !view.hidden()) {
            message = verdict instanceof String mistake ? mistake : "failed_when holds. " + message;
        }
        if (message.isBlank() && outcome.values().containsKey("attempts")) {
            message = "'until' did not hold after the last retry.";
        }
        if (explained.add(message) && !task.ancestry().rescuable()) {
            screen.error(task.location() + ": " + StringUtils.abbreviate(message.strip(), LONGEST_TEXT));
        }
    }

    private void warningsAndDiffs(ModuleResult result, boolean withDiffs) {
        result.warnings().forEach(screen::warn);
        for (Diff diff : withDiffs ? result.diffs() : List.<Diff>of()) {
            List<String> lines = Diffs.lines(diff, screen);
            if (!lines.isEmpty()) {
                screen.styled(String.join("\n", lines) + "\n");
            }
        }
    }

    private String details(View view, TaskResult outcome) {
        Optional<ModuleResult> asked = view.result().filter(result -> result.alwaysShown() && !view.hidden());
        if (asked.isPresent()) {
            return " => " + JsonDumps.pretty(asked.get().values());
        }
        return verbosity > 0 ? " => " + JsonDumps.compact(shown(view, outcome)) : "";
    }

    /** Leaves out what repeats other values, and the middle of very long text. */
    private static Map<String, @Nullable Object> shown(View view, TaskResult outcome) {
        if (view.hidden()) {
            return new TreeMap<>(Map.of("censored", CENSORED, "changed", outcome.changed()));
        }
        Map<String, @Nullable Object> shown = new TreeMap<>(outcome.values());
        shown.keySet().removeAll(Set.of("failed", "skipped", "stdout_lines", "stderr_lines"));
        if (shown.get("ansible_facts") instanceof Map<?, ?> facts && facts.containsKey("ansible_env")) {
            // It holds the task's own environment, which is where credentials go.
            Map<Object, @Nullable Object> censored = new LinkedHashMap<>(facts);
            censored.put("ansible_env", "(not shown)");
            shown.put("ansible_facts", censored);
        }
        shown.replaceAll((key, value) ->
                value instanceof String text ? StringUtils.abbreviateMiddle(text, " [...] ", LONGEST_TEXT) : value);
        return shown;
    }
}
