package dev.fabricbench.engine.task;

import static java.util.function.Predicate.not;

import dev.fabricbench.engine.module.Effect;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.output.Heartbeat;
import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Bindings;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Keywords;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.variables.Facts;
import dev.fabricbench.engine.variables.KeywordValues;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One pass through a task: all of it if it has no loop, else one item. It decides, retries and judges. */
final class TaskExecutor {
    private static final long DEFAULT_RETRIES = 3;
    private static final Duration DEFAULT_DELAY = Duration.ofSeconds(5);

    private final TaskRun job;
    private final Bindings overlay;
    private final Heartbeat.Activity activity;
    private final boolean hidden;
    private KeywordValues keywords;
    private Optional<String> delegate = Optional.empty();
    private Optional<ModuleResult> latest = Optional.empty();
    private boolean showsDiffs;

    /** The overlay holds the loop's variables, which outrank all others. */
    TaskExecutor(TaskRun job, Bindings overlay, Heartbeat.Activity activity) {
        this.job = job;
        this.overlay = overlay;
        this.activity = activity;
        this.keywords = job.keywords(job.host()).with(overlay);
        this.hidden = flagOr(Keyword.NO_LOG, true);
    }

    boolean isHidden() {
        return hidden;
    }

    TaskResult runAndShow() {
        return show(run());
    }

    TaskResult run() {
        return tolerating(TaskResult.guarded(
                () -> keywords.firstFalse(Keyword.WHEN).map(TaskResult::skipped).orElseGet(this::act)));
    }

    TaskResult show(TaskResult outcome) {
        TaskResult shown = tolerating(outcome);
        Optional<String> lostAnother =
                shown.lostHost().filter(job.hosts()::contains).filter(not(job.host()::equals));
        job.output().show(lostAnother.map(view()::of).orElseGet(this::view), shown, Optional.empty());
        return shown;
    }

    void show(TaskResult outcome, String label) {
        job.output().show(view(), outcome, Optional.of(label));
    }

    /** What the task's own conditions and later items see of an outcome, before the engine has stored it. */
    Bindings leftBehind(TaskResult outcome) {
        Bindings left = Bindings.NONE;
        for (Effect effect : outcome.consequences(Consequence.Apply.class)
                .map(Consequence.Apply::effect)
                .toList()) {
            if (effect instanceof Effect.SetFacts facts) {
                left = left.withData(facts.values());
            } else if (effect instanceof Effect.IncludeVariables variables) {
                left = left.withAuthored(variables.values());
            } else if (effect instanceof Effect.Facts gathered) {
                Facts facts = job.services().hosts().memory(job.host()).facts().and(gathered.values());
                left = left.withAllOf(facts);
            }
        }
        Optional<String> register = keywords.text(Keyword.REGISTER);
        return register.isPresent() ? left.withData(register.get(), outcome.values()) : left;
    }

    private TaskResult act() {
        if (job.task().action() instanceof Action.Include include) {
            Map<String, @Nullable Object> arguments =
                    keywords.templates().resolveAll(include.arguments(), keywords.scope());
            return TaskResult.of(TaskResult.Status.OK, Map.of())
                    .causing(List.of(new Consequence.Include(arguments, Bindings.NONE, "")));
        }
        delegate = keywords.text(Keyword.DELEGATE_TO);
        if (delegate.filter(String::isEmpty).isPresent()) {
            return TaskResult.failed("'delegate_to' gives an empty name.");
        }
        delegate.ifPresent(target -> keywords = job.keywords(job.host(), target).with(overlay));
        ModuleCall call = ModuleCall.prepare(job, (Action.Call) job.task().action(), keywords);
        List<Consequence.Notify> notifications = Keywords.flatten(
                        keywords.value(Keyword.NOTIFY).orElse(null))
                .stream()
                .map(handler -> new Consequence.Notify(handler.toString()))
                .toList();
        return retrying(call).causing(notifications);
    }

    private TaskResult retrying(ModuleCall call) {
        boolean hasUntil = !job.task().keywords().flattened(Keyword.UNTIL).isEmpty();
        long retries = keywords.number(Keyword.RETRIES).map(Double::longValue).orElse(hasUntil ? DEFAULT_RETRIES : 0);
        if (retries <= 0) {
            return judge(attempt(call));
        }
        for (long attempt = 1; ; attempt++) {
            TaskResult outcome = judge(attempt(call).with("attempts", attempt));
            if (seeing(outcome).holds(Keyword.UNTIL).orElse(outcome.status() != TaskResult.Status.FAILED)) {
                return outcome;
            }
            if (attempt > retries) {
                // Ansible lets the verdict of failed_when stand, though the result says that it failed.
                boolean excused = Boolean.FALSE.equals(outcome.values().get("failed_when_result"));
                return outcome.failedIf(!excused).with(Map.of("attempts", retries, "failed", true));
            }
            job.output().retrying(view().host(), retries - attempt + 1);
            job.services().cancellation().sleep(keywords.duration(Keyword.DELAY).orElse(DEFAULT_DELAY));
        }
    }

    private TaskResult attempt(ModuleCall call) {
        job.services().cancellation().throwIfCancelled();
        List<TaskContext> contexts = new ArrayList<>();
        for (String host : job.hosts()) {
            KeywordValues own =
                    contexts.isEmpty() ? keywords : job.keywords(host).with(overlay);
            if (contexts.isEmpty() || own.firstFalse(Keyword.WHEN).isEmpty()) {
                contexts.add(call.context(
                        host, own, overlay, delegate, new HostConsole(job.services(), host, hidden, activity)));
            }
        }
        showsDiffs = contexts.get(0).diffMode();
        ModuleResult returned = call.run(contexts);
        ModuleResult result = returned.alsoChangedIf(returned.effects().stream()
                .anyMatch(effect -> job.services().hosts().changesInventory(effect, job.host())));
        latest = Optional.of(result);
        Optional<String> factsFor = delegate.filter(host -> keywords.flag(Keyword.DELEGATE_FACTS, false));
        TaskResult.Status status =
                switch (result.status()) {
                    case OK -> TaskResult.Status.OK;
                    case FAILED -> TaskResult.Status.FAILED;
                    case SKIPPED -> TaskResult.Status.SKIPPED;
                };
        return TaskResult.of(status, result.registered())
                .causing(result.effects().stream()
                        .map(effect -> new Consequence.Apply(effect, factsFor))
                        .toList());
    }

    /** Applies changed_when and then failed_when. A mistake in either fails the task. */
    private TaskResult judge(TaskResult returned) {
        TaskResult outcome = returned;
        for (Keyword keyword : List.of(Keyword.CHANGED_WHEN, Keyword.FAILED_WHEN)) {
            if (outcome.status() == TaskResult.Status.SKIPPED
                    || job.task().keywords().flattened(keyword).isEmpty()) {
                continue;
            }
            try {
                boolean holds = seeing(outcome).firstFalse(keyword).isEmpty();
                outcome = keyword == Keyword.CHANGED_WHEN
                        ? outcome.with("changed", holds)
                        : outcome.with("failed_when_result", holds).failedIf(holds);
            } catch (TemplateException e) {
                return outcome.with(keyword.key() + "_result", e.getMessage()).failedIf(true);
            }
        }
        return outcome;
    }

    private KeywordValues seeing(TaskResult outcome) {
        return keywords.with(leftBehind(outcome));
    }

    /** As in Ansible, a verdict of failed_when stands, though the result says that it failed. */
    TaskResult failing(TaskResult outcome, String message) {
        boolean excused = Boolean.FALSE.equals(outcome.values().get("failed_when_result"));
        return tolerating((excused ? outcome : TaskResult.of(TaskResult.Status.FAILED, outcome.values()))
                .with("failed", true)
                .with("msg", message));
    }

    private TaskResult tolerating(TaskResult outcome) {
        Keyword keyword =
                outcome.status() == TaskResult.Status.FAILED ? Keyword.IGNORE_ERRORS : Keyword.IGNORE_UNREACHABLE;
        return outcome.ignoredIf(outcome.wentWrong() && flagOr(keyword, false));
    }

    /** For flags that are needed to report a failure, and so cannot cause one. */
    private boolean flagOr(Keyword keyword, boolean ifUnreadable) {
        try {
            return keywords.flag(keyword, false);
        } catch (TemplateException | ProblemException e) {
            return ifUnreadable;
        }
    }

    private TaskOutput.View view() {
        String host = job.host()
                + delegate.filter(name -> !name.equals(job.host()))
                        .map(name -> " -> " + name)
                        .orElse("");
        return new TaskOutput.View(host, hidden, latest, showsDiffs);
    }
}
