package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.task.TaskServices;
import dev.fabricbench.engine.variables.KeywordValues;
import dev.fabricbench.engine.variables.PlayScopes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The hosts that go through a play together, and the state of each. */
final class Batch {
    private final TaskServices services;
    private final EngineOptions options;
    private final Recap recap;
    private final PlayPlan plan;
    private final List<String> hosts;
    private final Map<String, HostState> states = new LinkedHashMap<>();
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
        hosts.stream().filter(host -> !recap.isOut(host)).forEach(host -> states.put(host, new HostState(host)));
        PlayScopes.PlayHosts playHosts = new PlayScopes.PlayHosts(plan.hosts(), hosts, this::isRemoved);
        this.scopes = new PlayScopes(services.hosts(), plan.play(), playHosts, services.templates());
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

    List<HostState> states() {
        return List.copyOf(states.values());
    }

    /** The hosts that share what a run_once task sets, among them those that have failed. */
    List<String> reachableHosts() {
        return hosts.stream().filter(host -> !recap.isUnreachable(host)).toList();
    }

    /** A task's keywords with one host's variables. */
    KeywordValues keywords(Task task, HostState state) {
        return new KeywordValues(task.keywords(), services.templates(), scopes.of(state.host(), task.ancestry()));
    }

    /** Sends a host to the nearest rescue, and out of the run if there is none. */
    void fail(HostState state, boolean rescuable) {
        state.setFailing(true);
        if (!rescuable) {
            recap.markFailed(state.host());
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
                services.narration().heading("NO MORE HOSTS LEFT");
                states.values().forEach(state -> {
                    fail(state, false);
                    state.end();
                });
            }
        });
    }

    void clearHostErrors() {
        plan.hosts().forEach(recap::forgive);
        states.values().forEach(HostState::clearErrors);
        stopped.set(0);
    }

    /** The hosts that are out of the run, although a rescue has taken them to the end of this play. */
    List<String> rescuedButOut() {
        return states.values().stream()
                .filter(state -> !state.isFailing() && recap.isOut(state.host()) && !recap.isUnreachable(state.host()))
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
        return overLimit || states.keySet().stream().filter(recap::isOut).count() == hosts.size();
    }

    private boolean isRemoved(String host) {
        HostState state = states.get(host);
        return recap.isOut(host) || (state != null && state.hasEnded());
    }
}
