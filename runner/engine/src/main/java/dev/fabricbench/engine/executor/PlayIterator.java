package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Step;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.task.TaskOutput;
import dev.fabricbench.engine.task.TaskResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Leads hosts through blocks, roles, includes and handlers. Hosts that fail drop out until a rescue takes them up. */
record PlayIterator(Batch batch, Dispatcher dispatcher, Includes includes) {
    /** Runs one of a play's three lists, and then the handlers that it has notified. */
    void section(List<Step> steps, List<HostState> candidates, boolean forcesHandlers) {
        List<HostState> states = going(candidates);
        walk(steps, states, Position.TOP);
        if (forcesHandlers) {
            evenIfFailing(states, () -> flush(states, Position.TOP));
        } else {
            flush(states, Position.TOP);
        }
    }

    void walk(List<Step> steps, List<HostState> candidates, Position position) {
        for (Step step : steps) {
            List<HostState> states = going(candidates);
            if (states.isEmpty()) {
                return;
            }
            if (step instanceof Step.Block block) {
                block(block, states, position);
            } else if (step instanceof Step.RoleRun role) {
                role(role, states, position);
            } else {
                task((Task) step, states, position);
            }
        }
    }

    private void block(Step.Block block, List<HostState> states, Position position) {
        walk(block.body(), states, position.before(block.rescue(), block.always()));
        List<HostState> sequel = new ArrayList<>(states);
        sequel.removeIf(HostState::takeSkipOfSequel);
        if (!block.rescue().isEmpty()) {
            List<HostState> failing =
                    sequel.stream().filter(HostState::isFailing).toList();
            failing.forEach(state -> state.setFailing(false));
            walk(block.rescue(), failing, position.before(List.of(), block.always()));
        }
        List<HostState> finishing = block.rescue().isEmpty() ? sequel : states;
        evenIfFailing(finishing, () -> walk(block.always(), finishing, position));
    }

    /** A host repeats a role only if that is allowed, or if none of its tasks ran the first time. */
    private void role(Step.RoleRun role, List<HostState> candidates, Position position) {
        walk(role.dependencies(), candidates, position);
        Map<HostState, Long> tasksBefore = new LinkedHashMap<>();
        going(candidates).stream()
                .filter(state -> role.repeatable() || !state.finishedRoles().contains(role.identity()))
                .forEach(state -> tasksBefore.put(state, state.tasksRun()));
        walk(role.body(), List.copyOf(tasksBefore.keySet()), position);
        tasksBefore.forEach((state, before) -> {
            state.setLeavingRole(false);
            if (state.isGoing() && state.tasksRun() > before) {
                state.finishedRoles().add(role.identity());
            }
        });
    }

    private void task(Task task, List<HostState> states, Position position) {
        batch.services().cancellation().throwIfCancelled();
        TaskOutput output = dispatcher.announce(task, states.get(0), position);
        if (task.action() instanceof Action.Meta meta) {
            List<HostState> chosen = new MetaActions(batch, task, output).run(meta.control(), states, position);
            if (meta.control() == Action.Control.FLUSH_HANDLERS) {
                flush(chosen, position);
            }
            return;
        }
        Map<HostState, TaskResult> outcomes = dispatcher.run(task, states, output, position);
        if (task.action() instanceof Action.Include include) {
            List<HostState> asking = going(states);
            List<Includes.Loaded> all = includes.load(task, include, outcomes, output, position);
            if (going(asking).size() < asking.size()) {
                dispatcher.afterFailure(task, states, output, position);
            }
            for (Includes.Loaded loaded : all) {
                walk(loaded.steps(), loaded.states(), position);
            }
        }
    }

    /** Handlers run in the order of their definitions, so one may notify a later one of the same flush. */
    private void flush(List<HostState> candidates, Position position) {
        for (HostState state : going(candidates)) {
            for (String notification : state.notifications()) {
                state.dueHandlers()
                        .addAll(batch.handlers()
                                .answering(notification, batch.plan().play().location()));
            }
            state.notifications().clear();
        }
        for (Handlers.Handler handler : batch.handlers().all()) {
            List<HostState> due = new ArrayList<>();
            for (HostState state : going(candidates)) {
                if (state.dueHandlers().remove(handler)) {
                    due.add(state);
                }
            }
            walk(List.of(handler.task()), due, position.inHandlers());
        }
    }

    private static void evenIfFailing(List<HostState> states, Runnable steps) {
        states.forEach(HostState::suspendFailure);
        steps.run();
        states.forEach(HostState::resumeFailure);
    }

    private static List<HostState> going(List<HostState> states) {
        return states.stream().filter(HostState::isGoing).toList();
    }
}
