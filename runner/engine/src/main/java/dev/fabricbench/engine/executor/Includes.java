package dev.fabricbench.engine.executor;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Step;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.playbook.load.Loader;
import dev.fabricbench.engine.task.Consequence;
import dev.fabricbench.engine.task.TaskOutput;
import dev.fabricbench.engine.task.TaskResult;
import dev.fabricbench.engine.variables.PlayScopes;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.terminal.Colour;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Loads what a dynamic include names: once for all hosts that ask for the same. */
record Includes(Batch batch, Loader loader) {
    record Loaded(List<Step> steps, List<HostState> states) {}

    /** A loop may ask for the same thing twice, which then runs twice. */
    private record Request(Consequence.Include include, int repetition) {}

    List<Loaded> load(
            Task task,
            Action.Include action,
            Map<HostState, TaskResult> outcomes,
            TaskOutput output,
            Position position) {
        List<Loaded> loaded = new ArrayList<>();
        requests(outcomes).forEach((request, states) -> {
            try {
                loaded.add(new Loaded(load(task, action, request.include(), states, output, position), states));
            } catch (ProblemException e) {
                if (e.category() != ProblemException.Category.CANNOT_START) {
                    throw e;
                }
                // As in Ansible, ignore_errors does not cover a missing file, and a rescue only for this play.
                for (HostState state : states) {
                    output.show(
                            state.host(), TaskResult.failed(e.problems().get(0).message()));
                    batch.recap().count(state.host(), Recap.Counter.FAILED);
                    if (!state.isFailing()) {
                        batch.countStopped();
                    }
                    batch.fail(state, false);
                }
            }
        });
        return loaded;
    }

    private List<Step> load(
            Task task,
            Action.Include action,
            Consequence.Include asked,
            List<HostState> states,
            TaskOutput output,
            Position position) {
        PlayScopes scopes = batch.scopes();
        Loader.Included included = loader.include(
                task.location(),
                action,
                asked.arguments(),
                asked.loopVariables(),
                batch.plan().play().variables(),
                scopes.roles());
        scopes.add(included.roles());
        batch.handlers().add(included.handlers());
        states.forEach(state -> batch.recap().count(state.host(), Recap.Counter.OK));
        String hosts = states.stream().map(HostState::host).collect(joining(", "));
        output.line(Colour.SKIPPED, "included: " + included.source() + " for " + hosts + asked.label());
        return position.inHandler()
                ? included.steps()
                : Step.keep(
                        included.steps(),
                        batch.options()
                                .selection()
                                .byTags(scopes, batch.services().templates()));
    }

    private static Map<Request, List<HostState>> requests(Map<HostState, TaskResult> outcomes) {
        Map<Request, List<HostState>> requests = new LinkedHashMap<>();
        outcomes.forEach((state, outcome) -> {
            Map<Consequence.Include, Integer> seen = new HashMap<>();
            for (Consequence.Include include :
                    outcome.consequences(Consequence.Include.class).toList()) {
                Request request = new Request(include, seen.merge(include, 1, Integer::sum));
                requests.computeIfAbsent(request, unused -> new ArrayList<>()).add(state);
            }
        });
        return requests;
    }
}
