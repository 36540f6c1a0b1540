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
    List<HostState> run(Action.Control control, List<HostState> members, Position position) {
        List<HostState> asked =
                switch (control) {
                    case NOOP, FLUSH_HANDLERS, RESET_CONNECTION, END_ROLE, END_HOST -> members;
                    case CLEAR_FACTS, CLEAR_HOST_ERRORS, END_BATCH, END_PLAY -> members.subList(0, 1);
                };
        List<HostState> chosen = new ArrayList<>();
        for (HostState member : asked) {
            try {
                if (control == Action.Control.RESET_CONNECTION
                        || batch.keywords(task, member).firstFalse(Keyword.WHEN).isEmpty()) {
                    apply(control, member);
                    chosen.add(member);
                } else {
                    output.line(Colour.SKIPPED, "skipping: [" + member.host() + "]");
                }
            } catch (TemplateException | ProblemException | IllegalArgumentException e) {
                TaskResult failure = TaskResult.failed(String.valueOf(e.getMessage()));
                output.show(member.host(), failure);
                new TaskResultProcessor(batch, task, output.name(), position)
                        .enter(member, failure, List.of(member.host()));
            }
        }
        return chosen;
    }

    private void apply(Action.Control control, HostState member) {
        TaskServices services = batch.services();
        switch (control) {
            case NOOP, FLUSH_HANDLERS -> {}
            case RESET_CONNECTION ->
                services.connections()
                        .to(
                                member.host(),
                                batch.keywords(task, member),
                                task.ancestry().playbookDirectory())
                        .reset();
            case CLEAR_FACTS ->
                batch.members()
                        .forEach(each -> services.hosts().memory(each.host()).clearFacts());
            case CLEAR_HOST_ERRORS -> batch.clearHostErrors();
            case END_ROLE -> member.setLeavingRole(true);
            case END_HOST -> member.end();
            case END_BATCH -> batch.members().forEach(HostState::end);
            case END_PLAY -> {
                batch.members().forEach(HostState::end);
                batch.endPlay();
            }
        }
    }
}
