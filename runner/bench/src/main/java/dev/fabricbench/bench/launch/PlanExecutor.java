package dev.fabricbench.bench.launch;

import static java.util.stream.Collectors.groupingBy;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.bench.launcher.LaunchPlan;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.CapturedStream;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.OutputListener;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.UnreachableException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;

/** Carries out a step's plans, a round at a time. However one ends, it leaves no process on a node that answers. */
public final class PlanExecutor implements AutoCloseable {
    private final Function<String, RemoteHost> remotes;
    private final LaunchLimits limits;
    private final Timeouts timeouts;
    private final Cancellation cancellation;
    private final Watchdogs watchdogs;
    private int rounds;

    /**
     * A plan to carry out.
     *
     * @param listener is shown the output of the main job, and of those after it, as it arrives
     * @param obstacles why it cannot be started, as far as that is known already
     */
    public record Order(LaunchPlan plan, OutputListener listener, List<LaunchFailure> obstacles) {
        public Order(LaunchPlan plan, OutputListener listener) {
            this(plan, listener, List.of());
        }
    }

    public PlanExecutor(
            Function<String, RemoteHost> remotes, LaunchLimits limits, Timeouts timeouts, Cancellation cancellation) {
        this.remotes = remotes;
        this.limits = limits;
        this.timeouts = timeouts;
        this.cancellation = cancellation;
        this.watchdogs = new Watchdogs(remotes, limits.grace(), timeouts);
    }

    /** Runs all the plans side by side, whatever the number of forks, and returns their results in the same order. */
    public List<PlanResult> execute(List<Order> orders) {
        RunningRound round = new RunningRound(Integer.toString(++rounds), watchdogs, limits, timeouts);
        List<RunningLaunch> launches = new ArrayList<>();
        for (Order order : orders) {
            RunningLaunch launch = round.add(order.plan(), order.listener());
            order.obstacles().forEach(launch::lose);
            launches.add(launch);
        }
        try {
            check(launches);
            round.run(cancellation);
        } catch (CancelledException e) {
            launches.forEach(RunningLaunch::interrupt);
        } finally {
            try {
                Parallel.forEach(
                        launches.stream()
                                .filter(launch -> launch.hasBegun()
                                        && !launch.plan().after().isEmpty())
                                .toList(),
                        this::runAfterwards);
            } finally {
                round.stop();
            }
        }
        launches.forEach(launch -> launch.listener().end(OutputListener.Origin.STDOUT));
        return launches.stream()
                .map(launch -> launch.result(cancellation.isCancelled()))
                .toList();
    }

    /** Ends the nodes' watchdogs, so that the next round starts new ones. */
    public void restartWatchdogs() {
        watchdogs.endAll();
    }

    @Override
    public void close() {
        watchdogs.close();
    }

    /** A check that several launches share runs once, and a host's checks run in turn. */
    private void check(List<RunningLaunch> launches) {
        Map<HostCommand, List<RunningLaunch>> needing = new LinkedHashMap<>();
        launches.stream()
                .filter(launch -> !launch.hasEnded())
                .forEach(launch -> launch.plan()
                        .before()
                        .forEach(job -> needing.computeIfAbsent(job, first -> new ArrayList<>())
                                .add(launch)));
        Parallel.forEach(
                List.copyOf(needing.entrySet().stream()
                        .collect(groupingBy(check -> check.getKey().host()))
                        .values()),
                checks -> checks.forEach(check -> failureOf(check.getKey())
                        .ifPresent(failure -> check.getValue().forEach(launch -> launch.fail(failure)))));
    }

    private Optional<LaunchFailure> failureOf(HostCommand job) {
        try {
            CommandResult result = remotes.apply(job.host()).run(job.command(), cancellation);
            return result.succeeded() ? Optional.empty() : Optional.of(LaunchFailure.refused(job, result));
        } catch (UnreachableException e) {
            return Optional.of(LaunchFailure.lost(e));
        } catch (CommandTimeoutException e) {
            return Optional.of(LaunchFailure.unusable(job.host(), e.getMessage() + "."));
        }
    }

    /** These clean up, so neither a cancellation nor the failure of one stops them. */
    private void runAfterwards(RunningLaunch launch) {
        Map<String, Finding> notCleaned = new ConcurrentSkipListMap<>();
        for (List<HostCommand> stage : launch.plan().after()) {
            List<HostCommand> reachable = stage.stream()
                    .filter(job -> !notCleaned.containsKey(job.host()))
                    .toList();
            Parallel.map(reachable, job -> cleanUp(job, launch.listener(), notCleaned)).stream()
                    .flatMap(Optional::stream)
                    .forEach(result -> {
                        launch.printedAfterwards(result.stdout().tail(CapturedStream.LOADING_LIMIT));
                        if (result.exitCode() == LaunchPlan.NEEDED_KILL) {
                            launch.neededKill();
                        }
                    });
        }
        notCleaned.values().forEach(launch::note);
    }

    private Optional<CommandResult> cleanUp(HostCommand job, OutputListener listener, Map<String, Finding> notCleaned) {
        try {
            Command command = Command.program(job.withEnvironment()).withListener(listener);
            return Optional.of(remotes.apply(job.host()).run(command, new Cancellation()));
        } catch (UnreachableException | CommandTimeoutException e) {
            notCleaned.put(
                    job.host(),
                    Finding.warning(
                                    "clean-up-failed",
                                    String.valueOf(e.getMessage()),
                                    "The node's watchdog stops what is left of the launch.")
                            .onHosts(List.of(job.host())));
            return Optional.empty();
        }
    }
}
