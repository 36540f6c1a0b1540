package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.module.ClusterModule;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.task.TaskOutput;
import dev.fabricbench.engine.task.TaskResult;
import dev.fabricbench.engine.task.TaskRun;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.variables.KeywordValues;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a cluster module once, for all hosts whose {@code when} holds. Each of them gets its outcome. */
record ClusterTaskExecutor(Batch batch, Task task, ClusterModule module, TaskOutput output) {
    Map<HostState, TaskResult> run(List<HostState> members) {
        Map<HostState, TaskResult> outcomes = new LinkedHashMap<>();
        List<HostState> taking = new ArrayList<>();
        for (HostState member : members) {
            if (isSkipped(member)) {
                outcomes.put(member, job(List.of(member)).run());
            } else {
                taking.add(member);
            }
        }
        while (!taking.isEmpty()) {
            TaskResult shared = job(taking).run();
            Optional<HostState> lost = taking.stream()
                    .filter(member -> shared.lostHost().equals(Optional.of(member.host())))
                    .findFirst();

            List<HostState> done =
                    lost.filter(this::goesOnWithout).map(List::of).orElse(List.copyOf(taking));
            HostState shown = lost.orElse(taking.get(0));
            for (HostState member : done) {
                outcomes.put(member, shared.sharedWith(member.host()));
                if (!member.equals(shown)) {
                    output.showBriefly(member.host(), shared.sharedWith(member.host()));
                }
            }
            taking.removeAll(done);
        }
        return outcomes;
    }

    private boolean goesOnWithout(HostState member) {
        KeywordValues keywords = batch.keywords(task, member);
        return module.goesOnWithout(name -> keywords.templates().variable(name, keywords.scope()));
    }

    private boolean isSkipped(HostState member) {
        try {
            return batch.keywords(task, member).firstFalse(Keyword.WHEN).isPresent();
        } catch (TemplateException needsTheItemOrFailsTheTask) {
            return false;
        }
    }

    private TaskRun job(List<HostState> members) {
        return new TaskRun(
                batch.services(),
                batch.scopes(),
                task,
                members.stream().map(HostState::host).toList(),
                output);
    }
}
