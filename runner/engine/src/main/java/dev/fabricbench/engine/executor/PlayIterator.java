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
        List<HostState> members = going(candidates);
        walk(steps, members, Position.TOP);
        if (forcesHandlers) {
            evenIfFailing(members, () -> flush(members, Position.TOP));
        } else {
            flush(members, Position.TOP);
        }
    }

    void walk(List<Step> steps, List<HostState> candidates, Position position) {
        for (Step step : steps) {
            List<HostState> members = going(candidates);
            if (members.isEmpty()) {
                return;
            }
            if (step instanceof Step.Block block) {
                block(block, members, position);
            } else if (step instanceof Step.RoleRun role) {
                role(role, members, position);
            } else {
                task((Task) step, members, position);
            }
        }
    }

    private void block(Step.Block block, List<HostState> members, Position position) {
        walk(block.body(), members, position.before(block.rescue(), block.always()));
        List<HostState> sequel = new ArrayList<>(members);
        sequel.removeIf(HostState::takeSkipOfSequel);
        if (!block.rescue().isEmpty()) {
            List<HostState> failing =
                    sequel.stream().filter(HostState::isFailing).toList();
            failing.forEach(member -> member.setFailing(false));
            walk(block.rescue(), failing, position.before(List.of(), block.always()));
        }
        List<HostState> finishing = block.rescue().isEmpty() ? sequel : members;
        evenIfFailing(finishing, () -> walk(block.always(), finishing, position));
    }

    /** A host repeats a role only if that is allowed, or if none of its tasks ran the first time. */
    private void role(Step.RoleRun role, List<HostState> candidates, Position position) {
        walk(role.dependencies(), candidates, position);
        Map<HostState, Long> tasksBefore = new LinkedHashMap<>();
        going(candidates).stream()
                .filter(member -> role.repeatable() || !member.finishedRoles().contains(role.identity()))
                .forEach(member -> tasksBefore.put(member, member.tasksRun()));
        walk(role.body(), List.copyOf(tasksBefore.keySet()), position);
        tasksBefore.forEach((member, before) -> {
            member.setLeavingRole(false);
            if (member.isGoing() && member.tasksRun() > before) {
                member.finishedRoles().add(role.identity());
            }
        });
    }

    private void task(Task task, List<HostState> members, Position position) {
        batch.services().cancellation().throwIfCancelled();
        TaskOutput output = dispatcher.announce(task, members.get(0), position);
        if (task.action() instanceof Action.Meta meta) {
            List<HostState> chosen = new MetaActions(batch, task, output).run(meta.control(), members, position);
            if (meta.control() == Action.Control.FLUSH_HANDLERS) {
                flush(chosen, position);
            }
            return;
        }
        Map<HostState, TaskResult> outcomes = dispatcher.run(task, members, output, position);
        if (task.action() instanceof Action.Include include) {
            List<HostState> asking = going(members);
            List<Includes.Loaded> all = includes.load(task, include, outcomes, output, position);
            if (going(asking).size() < asking.size()) {
                dispatcher.afterFailure(task, members, output, position);
            }
            for (Includes.Loaded loaded : all) {
                walk(loaded.steps(), loaded.members(), position);
            }
        }
    }

    /** Handlers run in the order of their definitions, so one may notify a later one of the same flush. */
    private void flush(List<HostState> candidates, Position position) {
        for (HostState member : going(candidates)) {
            for (String notification : member.notifications()) {
                member.dueHandlers()
                        .addAll(batch.handlers()
                                .answering(notification, batch.plan().play().location()));
            }
            member.notifications().clear();
        }
        for (Handlers.Handler handler : batch.handlers().all()) {
            List<HostState> due = new ArrayList<>();
            for (HostState member : going(candidates)) {
                if (member.dueHandlers().remove(handler)) {
                    due.add(member);
                }
            }
            walk(List.of(handler.task()), due, position.inHandlers());
        }
    }

    private static void evenIfFailing(List<HostState> members, Runnable steps) {
        members.forEach(HostState::suspendFailure);
        steps.run();
        members.forEach(HostState::resumeFailure);
    }

    private static List<HostState> going(List<HostState> members) {
        return members.stream().filter(HostState::isGoing).toList();
    }
}
