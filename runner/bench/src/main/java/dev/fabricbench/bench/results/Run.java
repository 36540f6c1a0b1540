package dev.fabricbench.bench.results;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The whole of run.json: the conclusions first, then the records they were drawn from.
 *
 * @param complete whether the run reached its end, as opposed to being interrupted or still going
 * @param findings everything to tell the user, the observations included
 * @param observations findings from outside any launch, such as health checks and blamed nodes
 * @param conclusions by the name of the step
 */
public record Run(
        int format,
        boolean complete,
        Verdict verdict,
        List<Measurement> measurements,
        List<Comparison> comparisons,
        List<Finding> findings,
        List<ExpectationResult> judgements,
        @Nullable Invocation invocation,
        List<HostRecord> nodes,
        List<Step> steps,
        List<Launch> launches,
        List<Finding> observations,
        Map<String, StepConclusion> conclusions) {

    /** Rises only when a field changes its meaning; adding one does not count. */
    public static final int FORMAT = 1;

    public Run {
        requireNonNull(verdict, "verdict");
        measurements = List.copyOf(measurements);
        comparisons = List.copyOf(comparisons);
        findings = List.copyOf(findings);
        judgements = List.copyOf(judgements);
        nodes = List.copyOf(nodes);
        steps = List.copyOf(steps);
        launches = List.copyOf(launches);
        observations = List.copyOf(observations);
        conclusions = Collections.unmodifiableMap(new LinkedHashMap<>(conclusions));
    }

    /** Whether the numbers come from the lab's pretend network. */
    public boolean inLab() {
        return nodes.stream().anyMatch(node -> "lab".equals(node.target()));
    }
}
