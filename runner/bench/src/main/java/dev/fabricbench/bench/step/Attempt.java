package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.Counters;
import dev.fabricbench.bench.launch.Execution;
import dev.fabricbench.bench.launch.Executor;
import dev.fabricbench.bench.parse.Failures;
import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.Parsed;
import dev.fabricbench.bench.parse.Parsers;
import dev.fabricbench.bench.proof.Observation;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.proof.Prover;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.store.Recorder;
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
final class Attempt {
    private final Assignment assignment;
    private final Benchmark benchmark;
    private final Cancellation cancellation;

    /** A launch as it is recorded, and the error of a host that dropped out of it. */
    record Result(Launch launch, Optional<UnreachableException> lost) {}

    Attempt(Assignment assignment, Benchmark benchmark, Cancellation cancellation) {
        this.assignment = assignment;
        this.benchmark = benchmark;
        this.cancellation = cancellation;
    }

    Result make(Launch.Slot slot, Recorder recorder, OutputListener live) {
        String raw = recorder.newRawFile(slot);
        RawLog log = new RawLog(recorder.folder().resolve(raw), assignment.plan(), live);
        Optional<String> suspicion = assignment.leaks().suspicion(cancellation);
        Optional<List<Counters>> before = readCounters();
        long start = System.nanoTime();
        Execution execution = new Executor(
                        assignment.plan(),
                        host -> benchmark.cluster().site(host).machine(),
                        benchmark.request().limits(),
                        cancellation)
                .execute(log);
        Duration between = Duration.ofNanos(System.nanoTime() - start);
        if (execution.killed()) {
            assignment.leaks().noteForcedStop();
        }
        List<Finding> unlogged = log.finish(execution.servers());

        Tool tool = assignment.tool();
        Parsed parsed = Parsers.parse(
                tool.name(), execution.output(), tool.hints(assignment.workload(), assignment.placement()));
        boolean endedWell = execution.outcome() == Launch.Outcome.SUCCEEDED && parsed.usable();
        List<Finding> shortfalls = endedWell
                ? tool.shortfalls(assignment.workload(), assignment.placement(), parsed.samples())
                : List.of();
        Launch.Ending ending = execution.ending(endedWell && shortfalls.isEmpty(), suspicion);
        Evidence evidence = ending.outcome() != Launch.Outcome.SUCCEEDED
                ? Evidence.unknown("the launch did not succeed")
                : before.flatMap(first ->
                                readCounters().map(last -> Observation.of(assignment.members(), first, last, between)))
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
        String command = String.join("\n", assignment.plan().commands());
        return new Result(
                new Launch(slot, command, raw, ending, evidence, parsed.samples(), findings), execution.lost());
    }

    private List<Finding> partition(Execution execution) {
        boolean failed =
                execution.outcome() == Launch.Outcome.FAILED || execution.outcome() == Launch.Outcome.TIMED_OUT;
        return failed && execution.lost().isEmpty()
                ? Partition.among(assignment.members(), assignment.placement().path(), cancellation)
                : List.of();
    }

    /** A host that is lost, or a run that is cancelled, shows in the launch itself, which must still be recorded. */
    private Optional<List<Counters>> readCounters() {
        try {
            return Optional.of(
                    Parallel.map(assignment.members(), member -> Counters.read(member.machine(), cancellation)));
        } catch (UnreachableException | CommandTimeoutException | CancelledException e) {
            return Optional.empty();
        }
    }

    private Evidence prove(Parsed parsed, Execution execution, Observation observation) {
        LibraryLog log = execution.servers().stream()
                .map(server -> LibraryLog.read(server.text()))
                .reduce(parsed.log(), LibraryLog::and);
        Payload payload = assignment.tool().payload(assignment.workload(), assignment.placement(), parsed.samples());
        return new Prover(
                        assignment.placement().path(),
                        assignment.members(),
                        assignment.workload().gpuMemory())
                .prove(payload, log, observation);
    }

    private static List<Finding> explain(Parsed parsed, Execution execution, boolean endedWell) {
        if (endedWell) {
            return parsed.findings();
        }
        // Whatever the tool says of being stopped would only hide why it was.
        if (execution.outcome() == Launch.Outcome.INTERRUPTED) {
            return List.of();
        }
        Stream<Finding> servers = execution.servers().stream()
                .flatMap(server ->
                        Failures.in(server.text()).stream().map(finding -> finding.onHosts(List.of(server.host()))));
        List<Finding> main =
                execution.findings().isEmpty() ? Failures.explain(parsed, execution.output()) : parsed.findings();
        return Stream.concat(main.stream(), servers).toList();
    }
}
