package dev.fabricbench.bench.results;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run: what run.json concludes, and the journal's launches that it was drawn from.
 *
 * @param id its start in UTC, and a few digits that tell it from another of the same second
 * @param complete whether the run reached its end, as opposed to being interrupted or still going
 * @param gaps what was planned and is missing or unproven, in sentences; any of them rules out acceptance
 * @param findings everything to tell the user, the observations included
 * @param observations findings from outside any launch, such as health checks and blamed nodes
 * @param diagnosed whether doctor examined the nodes
 * @param diagnosis those of the observations that are doctor's
 * @param conclusions by the name of the step
 * @param launchCount how many lines of the journal all this was drawn from
 * @param launches read from the journal as they are asked for, so go through them in order and keep few
 */
public record Run(
        int format,
        String id,
        boolean complete,
        Verdict verdict,
        List<String> gaps,
        List<Finding> findings,
        List<ExpectationResult> judgements,
        @Nullable Invocation invocation,
        List<Resumption> resumptions,
        List<HostRecord> nodes,
        List<Step> steps,
        List<Finding> observations,
        boolean diagnosed,
        List<Finding> diagnosis,
        Map<String, StepConclusion> conclusions,
        int launchCount,
        List<LaunchTally> tallies,
        List<Measurement> measurements,
        List<Comparison> comparisons,

        @JsonProperty(access = JsonProperty.Access.WRITE_ONLY)
        List<Launch> launches) {
    /** Rises only when a field changes its meaning or goes away; adding one does not count. */
    public static final int FORMAT = 2;

    public Run {
        requireNonNull(verdict, "verdict");
        id = requireNonNullElse(id, "");
        gaps = List.copyOf(gaps);
        findings = List.copyOf(findings);
        judgements = List.copyOf(judgements);
        resumptions = List.copyOf(resumptions);
        nodes = List.copyOf(nodes);
        steps = List.copyOf(steps);
        observations = List.copyOf(observations);
        diagnosis = List.copyOf(diagnosis);
        conclusions = Collections.unmodifiableMap(new LinkedHashMap<>(conclusions));
        tallies = List.copyOf(tallies);
        measurements = List.copyOf(measurements);
        comparisons = List.copyOf(comparisons);
    }

    public Run withLaunches(List<Launch> launches) {
        return new Run(
                format,
                id,
                complete,
                verdict,
                gaps,
                findings,
                judgements,
                invocation,
                resumptions,
                nodes,
                steps,
                observations,
                diagnosed,
                diagnosis,
                conclusions,
                launchCount,
                tallies,
                measurements,
                comparisons,
                launches);
    }

    /** Whether the numbers come from the lab's pretend network. */
    public boolean inLab() {
        return nodes.stream().anyMatch(node -> "lab".equals(node.target()));
    }

    public Optional<Step> step(String name) {
        return steps.stream().filter(step -> step.name().equals(name)).findFirst();
    }

    /** The hosts that are at fault, in the order of their findings. */
    public Set<String> blamed() {
        return observations.stream()
                .filter(Finding::blames)
                .flatMap(finding -> finding.hosts().stream())
                .collect(toCollection(LinkedHashSet::new));
    }

    /** Launches that failed and were not made again with success. */
    public int failedLaunches() {
        return tallies.stream().mapToInt(LaunchTally::failed).sum();
    }

    /** Whether a step began anew after the launch at this place in the journal, which then counts for nothing. */
    public boolean setsAside(int place, String step) {
        return resumptions.stream()
                .anyMatch(one -> place < one.launches() && one.restarted().contains(step));
    }

    /** The name that the user gave the cluster, or else one that stays the same when the cluster is built again. */
    public String cluster() {
        if (invocation != null && invocation.cluster() != null) {
            return invocation.cluster();
        }
        return nodes.stream()
                .min(Comparator.comparing(HostRecord::name))
                .map(first -> first.target() == null
                        ? first.name()
                        : Stream.of(first.target(), first.region(), first.size())
                                .filter(Objects::nonNull)
                                .collect(joining("-")))
                .orElse("");
    }
}
