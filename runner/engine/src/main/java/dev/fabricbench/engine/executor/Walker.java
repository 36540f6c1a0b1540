package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Step;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.task.Outcome;
import dev.fabricbench.engine.task.TaskOutput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Leads hosts through blocks, roles, includes and handlers. Hosts that fail drop out until a rescue takes them up. */
record Walker(Batch batch, Dispatcher dispatcher, Includes includes) {
    /** Runs one of a play's three lists, and then the handlers that it has notified. */
    void section(List<Step> steps, List<Member> candidates, boolean forcesHandlers) {
        List<Member> members = going(candidates);
        walk(steps, members, Position.TOP);
        if (forcesHandlers) {
            evenIfFailing(members, () -> flush(members, Position.TOP));
        } else {
            flush(members, Position.TOP);
        }
    }

    void walk(List<Step> steps, List<Member> candidates, Position position) {
        for (Step step : steps) {
            List<Member> members = going(candidates);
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

    private void block(Step.Block block, List<Member> members, Position position) {
        walk(block.body(), members, position.before(block.rescue(), block.always()));
        List<Member> sequel = new ArrayList<>(members);
        sequel.removeIf(Member::takeSkipOfSequel);
        if (!block.rescue().isEmpty()) {
            List<Member> failing = sequel.stream().filter(Member::isFailing).toList();
            failing.forEach(member -> member.setFailing(false));
            walk(block.rescue(), failing, position.before(List.of(), block.always()));
        }
        List<Member> finishing = block.rescue().isEmpty() ? sequel : members;
        evenIfFailing(finishing, () -> walk(block.always(), finishing, position));
    }

    /** A host repeats a role only if that is allowed, or if none of its tasks ran the first time. */
    private void role(Step.RoleRun role, List<Member> candidates, Position position) {
        walk(role.dependencies(), candidates, position);
        Map<Member, Long> tasksBefore = new LinkedHashMap<>();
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

    private void task(Task task, List<Member> members, Position position) {
        batch.services().cancellation().throwIfCancelled();
        TaskOutput output = dispatcher.announce(task, members.get(0), position);
        if (task.action() instanceof Action.Meta meta) {
            List<Member> chosen = new MetaActions(batch, task, output).run(meta.control(), members, position);
            if (meta.control() == Action.Control.FLUSH_HANDLERS) {
                flush(chosen, position);
            }
            return;
        }
        Map<Member, Outcome> outcomes = dispatcher.run(task, members, output, position);
        if (task.action() instanceof Action.Include include) {
            for (Includes.Loaded loaded : includes.load(task, include, outcomes, output, position)) {
                walk(loaded.steps(), loaded.members(), position);
            }
        }
    }

    /** Handlers run in the order of their definitions, so one may notify a later one of the same flush. */
    private void flush(List<Member> candidates, Position position) {
        for (Member member : going(candidates)) {
            for (String notification : member.notifications()) {
                member.dueHandlers()
                        .addAll(batch.handlers()
                                .answering(notification, batch.plan().play().location()));
            }
            member.notifications().clear();
        }
        for (Handlers.Handler handler : batch.handlers().all()) {
            List<Member> due = new ArrayList<>();
            for (Member member : going(candidates)) {
                if (member.dueHandlers().remove(handler)) {
                    due.add(member);
                }
            }
            walk(List.of(handler.task()), due, position.inHandlers());
        }
    }

    private static void evenIfFailing(List<Member> members, Runnable steps) {
        List<Member> failing = members.stream().filter(Member::isFailing).toList();
        failing.forEach(member -> member.setFailing(false));
        steps.run();
        failing.forEach(member -> member.setFailing(true));
    }

    private static List<Member> going(List<Member> members) {
        return members.stream().filter(Member::isGoing).toList();
    }
}
