package dev.fabricbench.bench.step;

import dev.fabricbench.bench.launch.LaunchFailure;
import dev.fabricbench.bench.launch.PlanResult;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.parse.FindingRanker;
import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.OutputReader;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.proof.LaunchLoad;
import dev.fabricbench.bench.proof.PathProver;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.proof.RoundTraffic;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.tool.LinkFactors;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** A launch that has run, or failed to: judges its output, and then its path by the round's counters. */
final class EndedLaunch {
    private final LaunchSpec spec;
    private final PlanResult result;
    private final ParsedOutput parsed;
    private final List<Sample> samples;
    private final List<Finding> findings;
    private final boolean succeeded;
    private final LaunchLoad load;
    private final LibraryLog log;

    EndedLaunch(LaunchSpec spec, PlanResult result) {
        this.spec = spec;
        this.result = result;
        Tool tool = spec.tool();
        Workload workload = spec.workload();
        Placement placement = spec.placement();
        this.parsed = tool.read(result, workload, placement);
        boolean endedWell = result.outcome() == Launch.Outcome.SUCCEEDED && parsed.usable();
        List<Finding> shortfalls = endedWell ? tool.shortfalls(workload, placement, parsed.samples()) : List.of();
        this.succeeded = endedWell && shortfalls.isEmpty();
        this.findings = Stream.of(result.findings(), shortfalls, endedWell ? parsed.findings() : explanations())
                .flatMap(List::stream)
                .toList();
        List<Sample> rated =
                LinkFactors.rated(tool, parsed.samples(), placement.hosts().size(), placement.ranks());
        this.samples =
                workload.library() != Workload.Library.MPI && placement.path().hasSlowVerbs()
                        ? rated.stream()
                                .map(sample -> sample.rated(null, tool.level(sample.figure())))
                                .toList()
                        : rated;
        this.load = new LaunchLoad(
                placement.path(),
                spec.probedHosts(),
                succeeded ? tool.payload(workload, placement, parsed.samples()) : new Payload.Unknown(),
                succeeded ? tool.payloadCeiling(workload, rated, result.output()) : OptionalLong.empty());
        this.log = result.servers().stream()
                .map(server -> LibraryLog.read(server.text()))
                .reduce(parsed.log(), LibraryLog::and);
    }

    LaunchLoad load() {
        return load;
    }

    boolean failed() {
        return !succeeded && result.outcome() != Launch.Outcome.INTERRUPTED;
    }

    /** Whether the path's counters show less than the tool has sent, as they do while they lag. */
    boolean outrunsCounters(RoundTraffic round) {
        return succeeded && round.covers(load) && prover().fallsShort(load.payload(), round.observed(load));
    }

    Evidence evidence(RoundTraffic round) {
        if (succeeded && load.hosts().size() == 1) {
            return Evidence.unknown("on one node nothing crosses the network");
        }
        if (!round.covers(load)) {
            return Evidence.unknown(succeeded ? "the counters were not read" : "the launch did not succeed");
        }
        Evidence evidence = succeeded
                ? prover().prove(load.payload(), samples, log, round.observed(load))
                : Evidence.unknown("the launch did not succeed");
        // Bytes that took the wrong route are the launch's own.
        return evidence.proof() == Proof.CONTRADICTED ? evidence : evidence.withOtherTraffic(round.otherTraffic(load));
    }

    /** Looks for a cut between its nodes, unless the cause of its failure is known. */
    List<Finding> partition(Cancellation cancellation) {
        boolean unexplained =
                (result.outcome() == Launch.Outcome.FAILED || result.outcome() == Launch.Outcome.TIMED_OUT)
                        && result.findings().stream().noneMatch(LaunchFailure::liesOnOneHost);
        return unexplained
                ? PartitionCheck.among(spec.probedHosts(), spec.placement().path(), cancellation)
                : List.of();
    }

    Launch launch(Launch.Slot slot, RawLog raw, Optional<String> suspicion, Evidence evidence, List<Finding> more) {
        return new Launch(
                slot,
                raw.commands(),
                raw.name(),
                result.ending(succeeded, suspicion),
                evidence,
                samples,
                Stream.concat(findings.stream(), more.stream()).distinct().toList());
    }

    private PathProver prover() {
        return new PathProver(load.path(), load.hosts(), spec.workload().gpuMemory());
    }

    private List<Finding> explanations() {
        // Whatever the tool says of being stopped would only hide why it was.
        if (result.outcome() == Launch.Outcome.INTERRUPTED) {
            return List.of();
        }
        OutputReader reader = spec.tool().reader();
        Stream<Finding> servers = result.servers().stream()
                .flatMap(server -> reader.failures().in(server.text()).stream()
                        .map(finding -> finding.onHosts(List.of(server.host()))));
        List<Finding> main = result.findings().isEmpty() ? reader.explain(parsed, result.output()) : parsed.findings();
        return FindingRanker.rank(Stream.concat(main.stream(), servers).toList());
    }
}
