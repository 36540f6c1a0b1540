package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.task.TaskOutput;
import dev.fabricbench.engine.task.TaskResult;
import dev.fabricbench.engine.task.TaskServices;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.terminal.Colour;
import java.util.ArrayList;
import java.util.List;

/** Carries out {@code meta} tasks, which steer the run and count nowhere in the recap. */
record MetaActions(Batch batch, Task task, TaskOutput output) {
    /** Returns the hosts whose {@code when} held. For an action on the whole play, the first host decides. */
    List<HostState> run(Action.Control control, List<HostState> states, Position position) {
        List<HostState> asked =
                switch (control) {
                    case NOOP, FLUSH_HANDLERS, RESET_CONNECTION, END_ROLE, END_HOST -> states;
                    case CLEAR_FACTS, CLEAR_HOST_ERRORS, END_BATCH, END_PLAY -> states.subList(0, 1);
                };
        List<HostState> chosen = new ArrayList<>();
        for (HostState state : asked) {
            try {
                if (control == Action.Control.RESET_CONNECTION
                        || batch.keywords(task, state).firstFalse(Keyword.WHEN).isEmpty()) {
                    apply(control, state);
                    chosen.add(state);
                } else {
                    output.line(Colour.SKIPPED, "skipping: [" + state.host() + "]");
                }
            } catch (TemplateException | ProblemException | IllegalArgumentException e) {
                TaskResult failure = TaskResult.failed(String.valueOf(e.getMessage()));
                output.show(state.host(), failure);
                new TaskResultProcessor(batch, task, output.name(), position)
                        .enter(state, failure, List.of(state.host()));
            }
        }
        return chosen;
    }

    private void apply(Action.Control control, HostState state) {
        TaskServices services = batch.services();
        switch (control) {
            case NOOP, FLUSH_HANDLERS -> {}
            case RESET_CONNECTION ->
                services.connections()
                        .to(
                                state.host(),
                                batch.keywords(task, state),
                                task.ancestry().playbookDirectory())
                        .reset();
            case CLEAR_FACTS ->
                batch.states()
                        .forEach(each -> services.hosts().memory(each.host()).clearFacts());
            case CLEAR_HOST_ERRORS -> batch.clearHostErrors();
            case END_ROLE -> state.setLeavingRole(true);
            case END_HOST -> state.end();
            case END_BATCH -> batch.states().forEach(HostState::end);
            case END_PLAY -> {
                batch.states().forEach(HostState::end);
                batch.endPlay();
            }
        }
    }
}
