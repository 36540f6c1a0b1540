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
    Map<HostState, TaskResult> run(List<HostState> states) {
        Map<HostState, TaskResult> outcomes = new LinkedHashMap<>();
        List<HostState> taking = new ArrayList<>();
        for (HostState state : states) {
            if (isSkipped(state)) {
                outcomes.put(state, job(List.of(state)).run());
            } else {
                taking.add(state);
            }
        }
        while (!taking.isEmpty()) {
            TaskResult shared = job(taking).run();
            Optional<HostState> lost = taking.stream()
                    .filter(state -> shared.lostHost().equals(Optional.of(state.host())))
                    .findFirst();

            List<HostState> done =
                    lost.filter(this::goesOnWithout).map(List::of).orElse(List.copyOf(taking));
            HostState shown = lost.orElse(taking.get(0));
            for (HostState state : done) {
                outcomes.put(state, shared.sharedWith(state.host()));
                if (!state.equals(shown)) {
                    output.showBriefly(state.host(), shared.sharedWith(state.host()));
                }
            }
            taking.removeAll(done);
        }
        return outcomes;
    }

    private boolean goesOnWithout(HostState state) {
        KeywordValues keywords = batch.keywords(task, state);
        return module.goesOnWithout(name -> keywords.templates().variable(name, keywords.scope()));
    }

    private boolean isSkipped(HostState state) {
        try {
            return batch.keywords(task, state).firstFalse(Keyword.WHEN).isPresent();
        } catch (TemplateException needsTheItemOrFailsTheTask) {
            return false;
        }
    }

    private TaskRun job(List<HostState> states) {
        return new TaskRun(
                batch.services(),
                batch.scopes(),
                task,
                states.stream().map(HostState::host).toList(),
                output);
    }
}
