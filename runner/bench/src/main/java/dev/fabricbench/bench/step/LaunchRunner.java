package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.Counters;
import dev.fabricbench.bench.launch.PlanExecutor;
import dev.fabricbench.bench.launch.PlanResult;
import dev.fabricbench.bench.parse.FindingRanker;
import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.OutputReader;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.proof.ObservedTraffic;
import dev.fabricbench.bench.proof.PathProver;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.store.Recorder;
import dev.fabricbench.bench.tool.LinkFactors;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.OutputListener;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.UnreachableException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes one launch between two readings of the counters, and judges its output and its path. */
final class LaunchRunner {
    private final LaunchSpec spec;
    private final Benchmark benchmark;
    private final Cancellation cancellation;

    /** A launch as it is recorded, and the error of a host that dropped out of it. */
    record Result(Launch launch, Optional<UnreachableException> lost) {}

    LaunchRunner(LaunchSpec spec, Benchmark benchmark, Cancellation cancellation) {
        this.spec = spec;
        this.benchmark = benchmark;
        this.cancellation = cancellation;
    }

    Result make(Launch.Slot slot, Recorder recorder, OutputListener live) {
        String raw = recorder.newRawFile(slot);
        RawLog log = new RawLog(recorder.folder().resolve(raw), spec.plan(), live);
        Optional<String> suspicion = spec.leaks().suspicion(cancellation);
        Optional<List<Counters>> before = readCounters();
        long start = System.nanoTime();
        PlanResult execution = new PlanExecutor(
                        spec.plan(),
                        host -> benchmark.cluster().benchmarkHost(host).remote(),
                        benchmark.request().limits(),
                        cancellation)
                .execute(log);
        Duration between = Duration.ofNanos(System.nanoTime() - start);
        if (execution.killed()) {
            spec.leaks().noteForcedStop();
        }
        List<Finding> unlogged = log.finish(execution.servers());

        Tool tool = spec.tool();
        ParsedOutput parsed = tool.reader().read(execution.output(), tool.hints(spec.workload(), spec.placement()));
        boolean endedWell = execution.outcome() == Launch.Outcome.SUCCEEDED && parsed.usable();
        List<Finding> shortfalls =
                endedWell ? tool.shortfalls(spec.workload(), spec.placement(), parsed.samples()) : List.of();
        Launch.Ending ending = execution.ending(endedWell && shortfalls.isEmpty(), suspicion);
        Evidence evidence = ending.outcome() != Launch.Outcome.SUCCEEDED
                ? Evidence.unknown("the launch did not succeed")
                : before.flatMap(first -> readCounters()
                                .map(last -> ObservedTraffic.of(spec.probedHosts(), first, last, between)))
                        .map(observation -> prove(parsed, execution, observation))
                        .orElseGet(() -> Evidence.unknown("the counters were not read"));
        List<Finding> findings = Stream.of(
                        execution.findings(),
                        partition(execution),
                        shortfalls,
                        explain(parsed, execution, endedWell),
                        unlogged)
                .flatMap(List::stream)
                .distinct()
                .toList();
        List<Sample> samples = LinkFactors.rated(
                tool,
                parsed.samples(),
                spec.placement().hosts().size(),
                spec.placement().ranks());
        String command = String.join("\n", spec.plan().commands());
        return new Result(new Launch(slot, command, raw, ending, evidence, samples, findings), execution.lost());
    }

    private List<Finding> partition(PlanResult execution) {
        boolean failed =
                execution.outcome() == Launch.Outcome.FAILED || execution.outcome() == Launch.Outcome.TIMED_OUT;
        return failed && execution.lost().isEmpty()
                ? PartitionCheck.among(spec.probedHosts(), spec.placement().path(), cancellation)
                : List.of();
    }

    /** A host that is lost, or a run that is cancelled, shows in the launch itself, which must still be recorded. */
    private Optional<List<Counters>> readCounters() {
        try {
            return Optional.of(
                    Parallel.map(spec.probedHosts(), probed -> Counters.read(probed.remote(), cancellation)));
        } catch (UnreachableException | CommandTimeoutException | CancelledException e) {
            return Optional.empty();
        }
    }

    private Evidence prove(ParsedOutput parsed, PlanResult execution, ObservedTraffic observation) {
        LibraryLog log = execution.servers().stream()
                .map(server -> LibraryLog.read(server.text()))
                .reduce(parsed.log(), LibraryLog::and);
        Payload payload = spec.tool().payload(spec.workload(), spec.placement(), parsed.samples());
        return new PathProver(
                        spec.placement().path(),
                        spec.probedHosts(),
                        spec.workload().gpuMemory())
                .prove(payload, log, observation);
    }

    private List<Finding> explain(ParsedOutput parsed, PlanResult execution, boolean endedWell) {
        if (endedWell) {
            return parsed.findings();
        }
        // Whatever the tool says of being stopped would only hide why it was.
        if (execution.outcome() == Launch.Outcome.INTERRUPTED) {
            return List.of();
        }
        OutputReader reader = spec.tool().reader();
        Stream<Finding> servers = execution.servers().stream()
                .flatMap(server -> reader.failures().in(server.text()).stream()
                        .map(finding -> finding.onHosts(List.of(server.host()))));
        List<Finding> main =
                execution.findings().isEmpty() ? reader.explain(parsed, execution.output()) : parsed.findings();
        return FindingRanker.rank(Stream.concat(main.stream(), servers).toList());
    }
}
