package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.task.TaskServices;
import dev.fabricbench.engine.variables.KeywordValues;
import dev.fabricbench.engine.variables.PlayScopes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The hosts that go through a play together, and the books that are kept on them. */
final class Batch {
    private final TaskServices services;
    private final EngineOptions options;
    private final Recap recap;
    private final PlayPlan plan;
    private final List<String> hosts;
    private final Map<String, HostState> members = new LinkedHashMap<>();
    private final PlayScopes scopes;
    private final Handlers handlers;
    private final AtomicInteger stopped = new AtomicInteger();
    private volatile boolean endsPlay;
    private volatile boolean overLimit;

    Batch(TaskServices services, EngineOptions options, Recap recap, PlayPlan plan, List<String> hosts) {
        this.services = services;
        this.options = options;
        this.recap = recap;
        this.plan = plan;
        this.hosts = hosts;
        hosts.stream().filter(host -> !recap.isOut(host)).forEach(host -> members.put(host, new HostState(host)));
        PlayScopes.Cast cast = new PlayScopes.Cast(plan.hosts(), hosts, this::isRemoved);
        this.scopes = new PlayScopes(services.hosts(), plan.play(), cast, services.templates());
        this.handlers = new Handlers(scopes, services.templates());
        handlers.add(plan.play().handlers());
    }

    TaskServices services() {
        return services;
    }

    EngineOptions options() {
        return options;
    }

    Recap recap() {
        return recap;
    }

    PlayPlan plan() {
        return plan;
    }

    PlayScopes scopes() {
        return scopes;
    }

    Handlers handlers() {
        return handlers;
    }

    List<HostState> members() {
        return List.copyOf(members.values());
    }

    /** The hosts that share what a run_once task sets, among them those that have failed. */
    List<String> reachableHosts() {
        return hosts.stream().filter(host -> !recap.isUnreachable(host)).toList();
    }

    /** A task's keywords with one host's variables. */
    KeywordValues keywords(Task task, HostState member) {
        return new KeywordValues(task.keywords(), services.templates(), scopes.of(member.host(), task.ancestry()));
    }

    /** Sends a host to the nearest rescue, and out of the run if there is none. */
    void fail(HostState member, boolean rescuable) {
        member.setFailing(true);
        if (!rescuable) {
            recap.markFailed(member.host());
        }
    }

    /** Counts a host that has failed with no rescue or always to go to. */
    void countStopped() {
        stopped.incrementAndGet();
    }

    /** Fails all hosts once more have failed than {@code max_fail_percentage} allows. */
    void enforceFailureLimit() {
        plan.maxFailPercentage().ifPresent(percentage -> {
            if (!overLimit && stopped.doubleValue() / hosts.size() > percentage / 100) {
                overLimit = true;
                services.screen().heading("NO MORE HOSTS LEFT");
                members.values().forEach(member -> {
                    fail(member, false);
                    member.end();
                });
            }
        });
    }

    void clearHostErrors() {
        plan.hosts().forEach(recap::forgive);
        members.values().forEach(HostState::clearErrors);
        stopped.set(0);
    }

    /** The hosts that are out of the run, although a rescue has taken them to the end of this play. */
    List<String> rescuedButOut() {
        return members.values().stream()
                .filter(member ->
                        !member.isFailing() && recap.isOut(member.host()) && !recap.isUnreachable(member.host()))
                .map(HostState::host)
                .toList();
    }

    void endPlay() {
        endsPlay = true;
    }

    boolean endsPlay() {
        return endsPlay;
    }

    /** A batch in which every host fails stops the playbook. */
    boolean endsPlaybook() {
        return overLimit || members.keySet().stream().filter(recap::isOut).count() == hosts.size();
    }

    private boolean isRemoved(String host) {
        HostState member = members.get(host);
        return recap.isOut(host) || (member != null && member.hasEnded());
    }
}
