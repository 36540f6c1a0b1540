package dev.fabricbench.bench.results.store;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.MeasuredFigure;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.analysis.StepResults;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/** The migration from format 1, in which run.json held the launches. What the run concluded stays as it was. */
final class FormatOne {
    static final int FORMAT = 1;

    /** Format 1 kept a sweep's findings and doctor's in one list. */
    private static final Set<String> SWEEP_CODES =
            Set.of("node-slow", "node-dead", "link-slow", "link-dead", "pair-slow", "fabric-slow", "fabric-congested");

    private static final Map<String, Level> LEVELS =
            Map.of("shuffle", Level.SHUFFLE, "pdsh", Level.QUERY, "nccl-tests", Level.COLLECTIVE);
    private static final Pattern COLLECTIVE = Pattern.compile("(?i)reduce|gather|scatter|alltoall|bcast|barrier");

    private FormatOne() {}

    static Run migrate(Run old) {
        Map<MeasuredFigure, Double> linkFactors = linkFactors(old);
        List<Launch> launches = old.launches().stream()
                .map(launch -> rated(launch, linkFactors))
                .toList();
        Map<String, List<Launch>> byStep =
                launches.stream().collect(groupingBy(launch -> launch.slot().step()));
        List<Finding> diagnosis = old.observations().stream()
                .filter(finding -> finding.isError() && !SWEEP_CODES.contains(finding.code()))
                .toList();
        return new Run(
                Run.FORMAT,
                id(old),
                old.complete(),
                old.verdict(),
                List.of(),
                old.findings(),
                old.judgements(),
                old.invocation(),
                List.of(),
                old.nodes(),
                old.steps(),
                old.observations(),
                !diagnosis.isEmpty(),
                diagnosis,
                Map.of(),
                launches.size(),
                old.steps().stream()
                        .flatMap(step ->
                                StepResults.of(step, byStep.getOrDefault(step.name(), List.of())).tallies().stream())
                        .toList(),
                old.measurements().stream()
                        .map(measurement -> measurement.at(level(measurement.tool(), measurement.benchmark())))
                        .toList(),
                old.comparisons(),
                launches);
    }

    /** The same for every copy of the run. */
    private static String id(Run old) {
        Invocation invocation = old.invocation();
        String content = invocation + " "
                + old.measurements().stream()
                        .limit(100)
                        .map(Measurement::launches)
                        .toList();
        return RunState.id(invocation == null ? Instant.EPOCH : invocation.started(), DigestUtils.sha256Hex(content));
    }

    private static Map<MeasuredFigure, Double> linkFactors(Run old) {
        Map<MeasuredFigure, Double> factors = new HashMap<>();
        for (Measurement measurement : old.measurements()) {
            Double full = measurement.linkRate();
            old.step(measurement.step())
                    .map(step -> step.linkRates().get(measurement.path()))
                    .ifPresent(link -> {
                        if (full != null) {
                            factors.put(MeasuredFigure.of(measurement), full / link);
                        }
                    });
        }
        return factors;
    }

    private static Launch rated(Launch launch, Map<MeasuredFigure, Double> linkFactors) {
        Launch.Slot slot = launch.slot();
        List<Sample> samples = launch.samples().stream()
                .map(sample -> {
                    int ranks = requireNonNullElse(sample.ranks(), slot.ranks());
                    Figure figure =
                            new Figure(sample.benchmark(), ranks, sample.bytes(), sample.metric(), sample.variant());
                    return sample.rated(
                            linkFactors.get(
                                    new MeasuredFigure(slot.step(), slot.key().withRanks(ranks), figure)),
                            level(slot.tool(), sample.benchmark()));
                })
                .toList();
        return new Launch(
                slot, launch.command(), launch.raw(), launch.ending(), launch.evidence(), samples, launch.findings());
    }

    private static Level level(String tool, String benchmark) {
        return LEVELS.getOrDefault(tool, COLLECTIVE.matcher(benchmark).find() ? Level.COLLECTIVE : Level.WIRE);
    }
}
