package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.executor.Recap.Counter;
import dev.fabricbench.engine.module.Effect;
import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.task.Consequence;
import dev.fabricbench.engine.task.TaskResult;
import dev.fabricbench.engine.variables.HostMemory;
import dev.fabricbench.engine.variables.Hosts;
import java.util.List;
import java.util.Map;

/** Enters a task's outcomes: in the recap, the hosts' variables and their way through the play. */
record TaskResultProcessor(Batch batch, Task task, String taskName, Position position) {
    /** The sharers are the hosts that get the variables: just this one, or with run_once all. */
    void enter(HostState state, TaskResult outcome, List<String> sharers) {
        switch (outcome.status()) {
            case SKIPPED -> count(state, Counter.SKIPPED);
            case OK -> succeeded(state, outcome, sharers);
            case FAILED, UNREACHABLE -> wentWrong(state, outcome);
        }
        task.keywords()
                .innermost(Keyword.REGISTER)
                .ifPresent(name -> sharers.forEach(sharer -> register(memory(sharer), name.toString(), outcome)));
    }

    /** After a fatal failure the other hosts fail too. As in Ansible, a rescue keeps them only for this play. */
    void failOthers(List<HostState> atThisTask, boolean ranOnce) {
        for (HostState state : position.rescuable() ? atThisTask : batch.states()) {
            if (state.isGoing()) {
                batch.fail(state, false);
                if (ranOnce) {
                    state.skipSequel();
                }
            }
        }
    }

    private static void register(HostMemory memory, String name, TaskResult outcome) {
        if (outcome.consequences(Consequence.Apply.class)
                .anyMatch(apply -> apply.effect() instanceof Effect.IncludeVariables)) {
            memory.setIncluded(name, outcome.values());
        } else {
            memory.set(Map.of(name, outcome.values()));
        }
    }

    private void succeeded(HostState state, TaskResult outcome, List<String> sharers) {
        state.ranTask();
        if (!(task.action() instanceof Action.Include)) {
            countOk(state, outcome);
        }
        Hosts hosts = batch.services().hosts();
        for (Consequence consequence : outcome.consequences()) {
            if (consequence instanceof Consequence.Apply apply) {
                List<String> own = apply.effect() instanceof Effect.JoinGroup ? List.of(state.host()) : sharers;
                apply.delegate().map(List::of).orElse(own).forEach(host -> hosts.apply(apply.effect(), host));
            } else if (consequence instanceof Consequence.Notify notify && outcome.changed()) {
                List<Handlers.Handler> answering = batch.handlers().answering(notify.handler(), task.location());
                if (position.inHandler()) {
                    state.dueHandlers().addAll(answering);
                } else {
                    state.notifications().add(notify.handler());
                }
            }
        }
    }

    private void wentWrong(HostState state, TaskResult outcome) {
        // A role that never reached its host may run again.
        if (outcome.status() == TaskResult.Status.FAILED) {
            state.ranTask();
        }
        if (outcome.ignored()) {
            countOk(state, outcome);
            count(state, Counter.IGNORED);
        } else if (outcome.status() == TaskResult.Status.UNREACHABLE) {
            count(state, Counter.UNREACHABLE);
            batch.recap().markUnreachable(state.host());
            state.end();
        } else {
            count(state, position.rescuable() ? Counter.RESCUED : Counter.FAILED);
            batch.fail(state, position.rescuable());
            if (!position.hasSequel()) {
                batch.countStopped();
            }
            if (position.rescuable()) {
                memory(state.host())
                        .set(Map.of(
                                "ansible_failed_task",
                                Map.of("name", taskName, "action", task.action().name()),
                                "ansible_failed_result",
                                outcome.values()));
            }
        }
    }

    private void countOk(HostState state, TaskResult outcome) {
        count(state, Counter.OK);
        if (outcome.changed()) {
            count(state, Counter.CHANGED);
        }
    }

    private void count(HostState state, Counter counter) {
        batch.recap().count(state.host(), counter);
    }

    private HostMemory memory(String host) {
        return batch.services().hosts().memory(host);
    }
}
