package dev.fabricbench.bench.launch;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.bench.launcher.LaunchPlan;
import dev.fabricbench.bench.launcher.ServerCommand;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.CapturedStream;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.OutputListener;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.connection.UnreachableException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Carries out one plan, once. However it ends, no process of the launch is left on a node that still answers. */
public final class PlanExecutor {
    private static final Script LISTENING = Script.resource(PlanExecutor.class, "listening.sh");

    /** How long a client gets to notice for itself that its server failed, and a server to follow its client. */
    private static final Duration FAREWELL = Duration.ofSeconds(1);

    private final LaunchPlan plan;
    private final Function<String, RemoteHost> remotes;
    private final LaunchLimits limits;
    private final Cancellation cancellation;
    private final List<Watchdog> servers = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Map<String, Finding> notCleaned = new ConcurrentSkipListMap<>();
    private @Nullable Watchdog main;
    private volatile boolean cleanUpKilled;

    public PlanExecutor(
            LaunchPlan plan, Function<String, RemoteHost> remotes, LaunchLimits limits, Cancellation cancellation) {
        this.plan = plan;
        this.remotes = remotes;
        this.limits = limits;
        this.cancellation = cancellation;
    }

    /** Shows the output of the main job and of those after it to the listener as it arrives. */
    public PlanResult execute(OutputListener listener) {
        Instant started = Instant.now();
        Watchdogs watch = new Watchdogs(limits, cancellation);
        Launch.Outcome outcome;
        Optional<UnreachableException> lost = Optional.empty();
        Optional<Integer> exitCode;
        Duration duration;
        String epilogue;
        try {
            outcome = run(watch, listener) == 0 ? Launch.Outcome.SUCCEEDED : Launch.Outcome.FAILED;
        } catch (LaunchFailure failure) {
            outcome = failure.outcome();
            findings.add(failure.finding());
        } catch (UnreachableException e) {
            outcome = Launch.Outcome.FAILED;
            lost = Optional.of(e);
        } catch (CancelledException e) {
            outcome = Launch.Outcome.INTERRUPTED;
        } finally {
            duration = watch.elapsed();
            exitCode = Optional.ofNullable(main).flatMap(Watchdog::exitCode);
            epilogue = main == null && servers.isEmpty() ? "" : runAfterwards(listener);
            Optional<UnreachableException> unconfirmed = watch.release();
            lost = lost.or(() -> unconfirmed);
            listener.end(OutputListener.Origin.STDOUT);
        }
        if (outcome == Launch.Outcome.FAILED && cancellation.isCancelled()) {
            // Whoever signalled the runner may have reached the ranks first, as scancel can.
            outcome = Launch.Outcome.INTERRUPTED;
            findings.clear();
        }
        if (outcome == Launch.Outcome.FAILED || outcome == Launch.Outcome.TIMED_OUT) {
            // A tool often fails before the connection does.
            lost.ifPresent(
                    error -> findings.add(LaunchFailure.lost(error.host()).finding()));
        }
        findings.addAll(watch.survivors());
        return new PlanResult(
                outcome,
                started,
                duration,
                exitCode,
                cleanUpKilled || watch.neededKill(),
                (main == null ? "" : text(main)) + epilogue,
                servers.stream()
                        .map(server -> new PlanResult.ServerOutput(server.host(), text(server)))
                        .toList(),
                List.copyOf(findings),
                lost);
    }

    private int run(Watchdogs watch, OutputListener listener) {
        Parallel.forEach(plan.before(), job -> {
            CommandResult result = remotes.apply(job.host()).run(Command.program(job.withEnvironment()), cancellation);
            if (!result.succeeded()) {
                throw LaunchFailure.refused(job, result);
            }
        });
        Parallel.forEach(hostsWithoutAJob(), host -> watch.start(remotes.apply(host), List.of(), OutputListener.NONE));
        plan.servers().forEach(server -> start(server, watch));
        Watchdog job =
                watch.start(remotes.apply(plan.main().host()), plan.main().withEnvironment(), listener);
        main = job;
        while (job.exitCode().isEmpty()) {
            watch.glanceAt(job);
            // A client whose server is gone may wait for ever.
            failedServer().ifPresent(server -> {
                job.exitsWithin(FAREWELL, cancellation);
                throw LaunchFailure.serverDied(server);
            });
        }
        if (plan.after().isEmpty()) {
            servers.forEach(server -> server.exitsWithin(FAREWELL, cancellation));
        }
        return job.exitCode().orElseThrow();
    }

    private List<String> hostsWithoutAJob() {
        return plan.hosts().stream()
                .filter(host -> !host.equals(plan.main().host()))
                .filter(host -> plan.servers().stream()
                        .noneMatch(server -> server.job().host().equals(host)))
                .toList();
    }

    private Optional<Watchdog> failedServer() {
        return servers.stream()
                .filter(server -> server.exitCode().orElse(0) != 0)
                .findFirst();
    }

    private void start(ServerCommand server, Watchdogs watch) {
        RemoteHost remote = remotes.apply(server.job().host());
        if (server.readiness() instanceof ServerCommand.Listens listens && isListening(remote, listens.port())) {
            throw LaunchFailure.portTaken(remote.name(), listens.port());
        }
        Watchdog started = watch.start(remote, server.job().withEnvironment(), OutputListener.NONE);
        servers.add(started);
        while (!isReady(server.readiness(), remote, started)) {
            if (started.exitCode().isPresent()) {
                // Its last words may be behind the news of its end.
                cancellation.sleep(FAREWELL);
                if (started.exitCode().orElseThrow() != 0 || !isReady(server.readiness(), remote, started)) {
                    throw LaunchFailure.serverDied(started);
                }
            }
            watch.glanceAt(started);
        }
    }

    private boolean isReady(ServerCommand.Readiness readiness, RemoteHost remote, Watchdog server) {
        return readiness instanceof ServerCommand.Listens listens
                ? isListening(remote, listens.port())
                : text(server).contains(((ServerCommand.Prints) readiness).text());
    }

    private boolean isListening(RemoteHost remote, int port) {
        String hexadecimal = String.format(Locale.ROOT, "%04X", port);
        return remote.ask("list the open ports", LISTENING.call(), cancellation)
                .lines()
                .anyMatch(hexadecimal::equals);
    }

    /** These clean up, so neither a cancellation nor the failure of one stops them. */
    private String runAfterwards(OutputListener listener) {
        StringBuilder printed = new StringBuilder();
        for (List<HostCommand> stage : plan.after()) {
            List<HostCommand> reachable = stage.stream()
                    .filter(job -> !notCleaned.containsKey(job.host()))
                    .toList();
            Parallel.map(reachable, job -> cleanUp(job, listener)).forEach(printed::append);
        }
        findings.addAll(notCleaned.values());
        return printed.toString();
    }

    private String cleanUp(HostCommand job, OutputListener listener) {
        try {
            Command command = Command.program(job.withEnvironment()).withListener(listener);
            CommandResult result = remotes.apply(job.host()).run(command, new Cancellation());
            if (result.exitCode() == LaunchPlan.NEEDED_KILL) {
                cleanUpKilled = true;
            }
            return result.stdout().tail(CapturedStream.LOADING_LIMIT);
        } catch (UnreachableException | CommandTimeoutException e) {
            notCleaned.put(
                    job.host(),
                    Finding.warning(
                                    "clean-up-failed",
                                    String.valueOf(e.getMessage()),
                                    "The node's watchdog stops what is left of the launch.")
                            .onHosts(List.of(job.host())));
            return "";
        }
    }

    private static String text(Watchdog watchdog) {
        return watchdog.output().tail(CapturedStream.LOADING_LIMIT);
    }
}
