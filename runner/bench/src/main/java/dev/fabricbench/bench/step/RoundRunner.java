package dev.fabricbench.bench.step;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.gpu.GpuMemoryLeaks;
import dev.fabricbench.bench.launch.LaunchFailure;
import dev.fabricbench.bench.launch.PlanExecutor;
import dev.fabricbench.bench.launch.PlanResult;
import dev.fabricbench.bench.launch.Timeouts;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.LaunchPlan;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.store.Recorder;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.Suspensions;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.UnreachableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes the launches of a step, a round at a time, and proves the path of each. A node's fault makes a launch fail,
 * and is never thrown. It keeps a watchdog on each node until it is closed.
 */
public final class RoundRunner implements AutoCloseable {
    private static final int MOST_REPEATS = 3;

    private final Benchmark benchmark;
    private final Step step;
    private final Recorder recorder;
    private final ProgressListener listener;
    private final Timeouts timeouts;
    private final Suspensions suspensions;
    private final Cancellation cancellation;
    private final PlanExecutor executor;
    private final StepCounters counters;
    private final RoundProver prover;
    private int rounds;
    private Duration suspendedSoFar;
    private Optional<UnreachableException> lost = Optional.empty();

    /** A launch that is worked out and has its log. */
    private record Prepared(Launch.Slot slot, LaunchSpec spec, LaunchPlan plan, RawLog log) {}

    /** The step is the one that the recorder has begun. */
    public RoundRunner(
            Benchmark benchmark,
            Step step,
            Recorder recorder,
            ProgressListener listener,
            Timeouts timeouts,
            Cancellation cancellation) {
        this(benchmark, step, recorder, listener, timeouts, Suspensions.ofThisProcess(), cancellation);
    }

    RoundRunner(
            Benchmark benchmark,
            Step step,
            Recorder recorder,
            ProgressListener listener,
            Timeouts timeouts,
            Suspensions suspensions,
            Cancellation cancellation) {
        this.benchmark = benchmark;
        this.step = step;
        this.recorder = recorder;
        this.listener = listener;
        this.timeouts = timeouts;
        this.suspensions = suspensions;
        this.suspendedSoFar = suspensions.total();
        this.cancellation = cancellation;
        this.executor = new PlanExecutor(this::remote, benchmark.request().limits(), timeouts, cancellation);
        this.counters = new StepCounters(
                benchmark.cluster().benchmarkHosts().values().stream()
                        .map(BenchmarkHost::probed)
                        .toList(),
                benchmark.paths(),
                cancellation);
        this.prover = new RoundProver(counters, timeouts.counterLag(), cancellation);
        this.rounds = recorder.launches(step).stream()
                .mapToInt(launch -> launch.slot().round())
                .max()
                .orElse(0);
    }

    /** Returns one launch for each of the round's, in the same order. It records none of them. */
    public List<Launch> run(Round round) {
        List<Prepared> prepared = prepare(round, ++rounds);
        recoverFromSuspension();
        List<Launch> launches = attempt(prepared);
        for (int repeats = 0; repeats < MOST_REPEATS && !cancellation.isCancelled(); repeats++) {
            Optional<Duration> suspended = recoverFromSuspension();
            if (suspended.isEmpty()) {
                break;
            }
            listener.say("The runner was suspended for " + suspended.get().toSeconds() + " s, so "
                    + (prepared.size() == 1
                            ? "the launch that was under way is"
                            : "the launches that were under way are")
                    + " repeated.");
            prepared.forEach(launch -> launch.log().note("The runner was suspended, and repeats the launch."));
            launches.forEach(launch -> counters.reportAgain(launch.evidence().portEvents()));
            launches = attempt(prepared);
        }
        return launches;
    }

    private Launch.Slot slot(ScheduledLaunch scheduled) {
        return new Launch.Slot(
                step.name(), step.tool(), benchmark.key(scheduled), scheduled.block(), scheduled.retest(), 0);
    }

    /** The error of the first host that dropped out of the last round. */
    public Optional<UnreachableException> lost() {
        return lost;
    }

    @Override
    public void close() {
        executor.close();
    }

    /** The watchdogs stop the launches of a runner that falls silent, and end. No node is to blame for that. */
    private Optional<Duration> recoverFromSuspension() {
        Duration earlier = suspendedSoFar;
        suspendedSoFar = suspensions.total();
        Duration suspended = suspendedSoFar.minus(earlier);
        if (suspended.compareTo(timeouts.silence().dividedBy(2)) < 0) {
            return Optional.empty();
        }
        executor.restartWatchdogs();
        counters.forget();
        return Optional.of(suspended);
    }

    private List<Launch> attempt(List<Prepared> prepared) {
        Map<String, Optional<String>> suspicions = suspicions(prepared);
        return judge(prepared, execute(prepared), suspicions);
    }

    private List<Prepared> prepare(Round round, int number) {
        Map<String, Integer> servers = new HashMap<>();
        List<Prepared> prepared = new ArrayList<>();
        for (ScheduledLaunch scheduled : round.launches()) {
            LaunchSpec usual = benchmark.assign(scheduled);
            LaunchSpec spec = usual.onPort(servers.merge(usual.serverHost(), 1, Integer::sum) - 1);
            Launch.Slot slot = slot(scheduled).inRound(number);
            LaunchPlan plan = spec.plan();
            counters.watch(scheduled.path(), scheduled.hosts());
            prepared.add(new Prepared(
                    slot,
                    spec,
                    plan,
                    new RawLog(recorder.folder(), recorder.newRawFile(slot), plan, listener.liveOutput())));
        }
        return prepared;
    }

    private List<PlanResult> execute(List<Prepared> prepared) {
        Map<String, LaunchFailure> obstacles = counters.beginRound(prepared.stream()
                .flatMap(launch -> launch.plan().hosts().stream())
                .collect(toSet()));
        List<PlanResult> results = executor.execute(prepared.stream()
                .map(launch -> new PlanExecutor.Order(
                        launch.plan(),
                        launch.log(),
                        launch.plan().hosts().stream()
                                .flatMap(host -> Stream.ofNullable(obstacles.get(host)))
                                .toList()))
                .toList());
        new GpuMemoryLeaks(IntStream.range(0, results.size())
                        .filter(place -> results.get(place).killed())
                        .mapToObj(place -> prepared.get(place).spec().gpuHosts())
                        .flatMap(List::stream)
                        .distinct()
                        .map(this::remote)
                        .toList())
                .noteForcedStop();
        return results;
    }

    private List<Launch> judge(
            List<Prepared> prepared, List<PlanResult> results, Map<String, Optional<String>> suspicions) {
        List<Integer> places = IntStream.range(0, prepared.size()).boxed().toList();
        List<UnreachableException> losses =
                results.stream().flatMap(result -> result.lost().stream()).toList();
        lost = losses.stream().findFirst();
        List<EndedLaunch> ended = places.stream()
                .map(place -> new EndedLaunch(prepared.get(place).spec(), results.get(place)))
                .toList();
        List<Evidence> evidence = prover.prove(
                ended, losses.stream().map(UnreachableException::host).collect(toSet()));
        Map<Integer, List<Finding>> cuts = new ConcurrentHashMap<>();
        // A host's launches take turns, since each one that asked at the same time would need a login of its own.
        Parallel.forEach(
                List.copyOf(places.stream()
                        .filter(place -> ended.get(place).failed())
                        .collect(groupingBy(
                                place -> prepared.get(place).plan().hosts().get(0)))
                        .values()),
                ofHost ->
                        ofHost.forEach(place -> cuts.put(place, ended.get(place).partition(cancellation))));
        return places.stream()
                .map(place -> {
                    Prepared launch = prepared.get(place);
                    List<Finding> more = new ArrayList<>(cuts.getOrDefault(place, List.of()));
                    more.addAll(launch.log().finish(results.get(place).servers()));
                    Optional<String> suspicion = launch.spec().gpuHosts().stream()
                            .flatMap(host -> suspicions.getOrDefault(host, Optional.empty()).stream())
                            .reduce((one, other) -> one + " " + other);
                    return ended.get(place).launch(launch.slot(), launch.log(), suspicion, evidence.get(place), more);
                })
                .toList();
    }

    private Map<String, Optional<String>> suspicions(List<Prepared> prepared) {
        Map<String, Optional<String>> byHost = new ConcurrentHashMap<>();
        Parallel.forEach(
                prepared.stream()
                        .flatMap(launch -> launch.spec().gpuHosts().stream())
                        .distinct()
                        .toList(),
                host -> byHost.put(host, new GpuMemoryLeaks(List.of(remote(host))).suspicion(cancellation)));
        return byHost;
    }

    private RemoteHost remote(String host) {
        return benchmark.cluster().benchmarkHost(host).remote();
    }
}
