package dev.fabricbench.bench.launch;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.launcher.LaunchPlan;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.OutputListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Launches that run side by side, from the start of their first jobs until no process of theirs is left. */
final class RunningRound {
    private static final Duration GLANCE = Duration.ofMillis(100);

    private final String name;
    private final Watchdogs watchdogs;
    private final LaunchLimits limits;
    private final Timeouts timeouts;
    private final List<RunningLaunch> launches = new ArrayList<>();
    private final Map<String, List<RunningLaunch>> byHost = new LinkedHashMap<>();

    /** The hosts whose watchdogs have not yet said that the round is stopped. */
    private final Set<String> guarded = new LinkedHashSet<>();

    /** When the round is stopped, the launches on each host that may have had a process left. */
    private final Map<String, List<RunningLaunch>> unfinished = new HashMap<>();

    RunningRound(String name, Watchdogs watchdogs, LaunchLimits limits, Timeouts timeouts) {
        this.name = name;
        this.watchdogs = watchdogs;
        this.limits = limits;
        this.timeouts = timeouts;
    }

    RunningLaunch add(LaunchPlan plan, OutputListener listener) {
        RunningLaunch launch = new RunningLaunch(name + "." + launches.size(), plan, listener, this::start);
        launches.add(launch);
        plan.hosts()
                .forEach(host ->
                        byHost.computeIfAbsent(host, first -> new ArrayList<>()).add(launch));
        return launch;
    }

    /** Runs the launches that have not failed already, until each has ended. */
    void run(Cancellation cancellation) {
        watchdogs
                .open(hostsInUse(), cancellation)
                .forEach((host, failure) -> on(host).forEach(launch -> launch.lose(failure)));
        cancellation.throwIfCancelled();
        guarded.addAll(hostsInUse());
        guarded.forEach(host -> watchdogs.on(host).guard(name, limits.timeout().plus(timeouts.margin())));
        List<RunningLaunch> waiting = new ArrayList<>(launches);
        waiting.removeIf(RunningLaunch::hasEnded);
        waiting.forEach(RunningLaunch::begin);
        while (!waiting.isEmpty()) {
            listen(GLANCE);
            cancellation.throwIfCancelled();
            waiting.stream()
                    .filter(launch -> !launch.hasEnded() && launch.elapsed().compareTo(limits.timeout()) >= 0)
                    .forEach(launch -> launch.timeOut(limits.timeout()));
            waiting.removeIf(launch -> launch.isOver(timeouts.farewell()));
        }
    }

    /** Stops the round on all nodes at once. A node that does not confirm it counts as lost. */
    void stop() {
        launches.forEach(RunningLaunch::interrupt);
        Set<String> busy = running().map(Job::host).collect(toSet());
        for (String host : guarded) {
            List<RunningLaunch> suspects = on(host).stream()
                    .filter(launch ->
                            !launch.succeeded() || launch.running().findAny().isPresent())
                    .toList();
            unfinished.put(host, suspects.isEmpty() ? on(host) : suspects);
            watchdogs.on(host).stop(busy.contains(host));
        }
        Set<String> stopping = Set.copyOf(guarded);
        listenWhile(() -> !guarded.isEmpty(), limits.grace().plus(timeouts.margin()));
        List.copyOf(guarded).forEach(host -> lose(host, LaunchFailure.unanswered(host)));
        // A job's last words can be behind the news that it was stopped.
        listenWhile(
                () -> running().anyMatch(job -> stopping.contains(job.host()) && watchdogs.has(job.host())),
                timeouts.farewell());
    }

    private void listenWhile(BooleanSupplier waiting, Duration limit) {
        long end = System.nanoTime() + limit.toNanos();
        while (waiting.getAsBoolean() && System.nanoTime() - end < 0) {
            listen(GLANCE);
        }
    }

    private void listen(Duration limit) {
        guarded.forEach(host -> watchdogs.on(host).flush());
        // Looked for first, so that all that such a watchdog has said is heard before it is given up.
        List<String> gone =
                guarded.stream().filter(host -> watchdogs.on(host).isGone()).toList();
        watchdogs.events(gone.isEmpty() ? limit : Duration.ZERO).forEach(this::hear);
        gone.stream()
                .filter(guarded::contains)
                .forEach(host -> lose(host, watchdogs.on(host).failure()));
    }

    private void hear(WatchdogEvent event) {
        String[] subject = event.subject().split("\\.", -1);
        if (!subject[0].equals(name)) {
            return;
        }
        List<RunningLaunch> concerned = subject.length > 1
                ? List.of(launches.get(Integer.parseInt(subject[1])))
                : unfinished.getOrDefault(event.host(), on(event.host()));
        switch (event.kind()) {
            case OUTPUT, READY, TAKEN, EXIT -> concerned.forEach(launch -> launch.heard(event));
            case LATE -> concerned.forEach(launch -> launch.timeOut(limits.timeout()));
            case KILLED -> concerned.forEach(RunningLaunch::neededKill);
            case SURVIVED ->
                concerned.forEach(launch -> launch.note(LaunchFailure.survivor(event.host(), event.detail())));
            case STOPPED -> guarded.remove(event.host());
            case GONE -> {}
        }
    }

    private void lose(String host, LaunchFailure failure) {
        guarded.remove(host);
        watchdogs.abandon(host);
        on(host).forEach(launch -> launch.lose(failure));
    }

    private void start(Job job, boolean main, Optional<Integer> port) {
        watchdogs.on(job.host()).start(job, main && on(job.host()).size() == 1, port);
    }

    private Stream<Job> running() {
        return launches.stream().flatMap(RunningLaunch::running);
    }

    private List<String> hostsInUse() {
        return byHost.keySet().stream()
                .filter(host -> !on(host).stream().allMatch(RunningLaunch::hasEnded))
                .toList();
    }

    private List<RunningLaunch> on(String host) {
        return byHost.getOrDefault(host, List.of());
    }
}
