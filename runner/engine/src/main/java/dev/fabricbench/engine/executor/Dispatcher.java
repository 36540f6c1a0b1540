package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.module.ClusterModule;
import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.TaskModule;
import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.task.TaskOutput;
import dev.fabricbench.engine.task.TaskResult;
import dev.fabricbench.engine.task.TaskRun;
import dev.fabricbench.engine.task.TaskServices;
import dev.fabricbench.engine.task.Titles;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.variables.KeywordValues;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;

/** Runs one task on the hosts that have reached it: on each, on the first for all, or on all as one cluster. */
final class Dispatcher {
    private final Batch batch;
    private final TaskServices services;
    private final Forks forks;
    private final boolean isFree;
    private final Semaphore freeForks;
    private final Map<Location, Semaphore> freeThrottles = new ConcurrentHashMap<>();

    Dispatcher(Batch batch, Forks forks, boolean isFree) {
        this.batch = batch;
        this.services = batch.services();
        this.forks = forks;
        this.isFree = isFree;
        this.freeForks = new Semaphore(batch.options().forks(), true);
    }

    /** Prints the task's heading. Hosts that run free get it with their results instead. */
    TaskOutput announce(Task task, HostState first, Position position) {
        String name = Titles.render(
                task.name(), services.templates(), batch.keywords(task, first).scope());
        TaskOutput output = new TaskOutput(services, task, name, position.inHandler());
        if (!isFree) {
            output.announce();
        }
        return output;
    }

    /** Runs the task, and enters its outcomes once all hosts have finished. */
    Map<HostState, TaskResult> run(Task task, List<HostState> states, TaskOutput output, Position position) {
        Plan plan = plan(task, states.get(0));
        Map<HostState, TaskResult> outcomes =
                switch (plan.spread()) {
                    case EACH -> each(task, states, output, plan.width());
                    case FIRST, FIRST_FOR_ALL -> each(task, states.subList(0, 1), output, 1);
                    case CLUSTER ->
                        new ClusterTaskExecutor(
                                        batch,
                                        task,
                                        (ClusterModule) module(task).orElseThrow(),
                                        output)
                                .run(states);
                };
        boolean ranOnce = plan.spread() == Spread.FIRST_FOR_ALL;
        TaskResultProcessor processor = new TaskResultProcessor(batch, task, output.name(), position);
        outcomes.forEach((state, outcome) ->
                processor.enter(state, outcome, ranOnce ? batch.reachableHosts() : List.of(state.host())));
        if (outcomes.values().stream().anyMatch(outcome -> outcome.wentWrong() && !outcome.ignored())) {
            afterFailure(task, states, output, position);
        }
        return outcomes;
    }

    /** Lets a failure cost the other hosts what any_errors_fatal, run_once and max_fail_percentage say. */
    void afterFailure(Task task, List<HostState> states, TaskOutput output, Position position) {
        if (isFree) {
            return;
        }
        Plan plan = plan(task, states.get(0));
        boolean ranOnce = plan.spread() == Spread.FIRST_FOR_ALL;
        if (plan.fatal() || ranOnce || plan.spread() == Spread.FIRST) {
            new TaskResultProcessor(batch, task, output.name(), position).failOthers(states, ranOnce);
        }
        batch.enforceFailureLimit();
    }

    private enum Spread {
        EACH,
        /** Ansible's pause and add_host. */
        FIRST,
        /** With run_once, all hosts get the variables. */
        FIRST_FOR_ALL,
        CLUSTER
    }

    /** What the first host's variables decide for all. */
    private record Plan(Spread spread, boolean fatal, int width) {}

    private Plan plan(Task task, HostState first) {
        try {
            KeywordValues keywords = batch.keywords(task, first);
            int throttle = keywords.number(Keyword.THROTTLE)
                    .map(Double::intValue)
                    .filter(limit -> limit > 0)
                    .orElse(Integer.MAX_VALUE);
            return new Plan(
                    spread(task, keywords.flag(Keyword.RUN_ONCE, false)),
                    keywords.flag(Keyword.ANY_ERRORS_FATAL, false),
                    Math.min(throttle, batch.options().forks()));
        } catch (TemplateException | ProblemException e) {
            throw ProblemException.invalid(task.location(), String.valueOf(e.getMessage()));
        }
    }

    private Spread spread(Task task, boolean runOnce) {
        TaskModule module = module(task).orElse(null);
        boolean firstOnly = module instanceof HostModule single && single.bypassesHostLoop();
        if (isFree && (firstOnly || module instanceof ClusterModule)) {
            throw ProblemException.failed(
                    task.action().name()
                            + " needs all hosts at the same task, which 'strategy: free' does not give. Move it to a play of its own.");
        }
        if (isFree && runOnce) {
            services.screen().warn("run_once has no effect with 'strategy: free': the task runs on every host.");
            return Spread.EACH;
        }
        if (module instanceof ClusterModule) {
            return Spread.CLUSTER;
        }
        return runOnce ? Spread.FIRST_FOR_ALL : firstOnly ? Spread.FIRST : Spread.EACH;
    }

    private Map<HostState, TaskResult> each(Task task, List<HostState> states, TaskOutput output, int width) {
        List<TaskResult> outcomes = forks.map(states, width, state -> {
            TaskRun job = new TaskRun(services, batch.scopes(), task, List.of(state.host()), output);
            TaskResult outcome = isFree ? inTurn(job, width) : job.run();
            return task.keywords().has(Keyword.REGISTER) ? outcome : outcome.brief();
        });
        Map<HostState, TaskResult> byHost = new LinkedHashMap<>();
        IntStream.range(0, states.size()).forEach(index -> byHost.put(states.get(index), outcomes.get(index)));
        return byHost;
    }

    /** Hosts that run free have a thread each, so they queue here to keep within --forks and throttle. */
    private TaskResult inTurn(TaskRun job, int width) {
        Semaphore throttle = freeThrottles.computeIfAbsent(job.task().location(), unused -> new Semaphore(width, true));
        throttle.acquireUninterruptibly();
        freeForks.acquireUninterruptibly();
        try {
            return job.run();
        } finally {
            freeForks.release();
            throttle.release();
        }
    }

    private Optional<TaskModule> module(Task task) {
        return task.action() instanceof Action.Call call ? services.modules().find(call.name()) : Optional.empty();
    }
}
