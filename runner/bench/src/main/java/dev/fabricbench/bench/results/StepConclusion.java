package dev.fabricbench.bench.results;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a step's launches show when taken together. For a sweep this is the step's verdict; for any other step it adds
 * findings, and can only worsen the verdict.
 *
 * @param checked whole sentences that say what was checked, and against what
 * @param notChecked whole sentences that say what could have been missed
 * @param switches by host, its leaf switch where that is known
 */
public record StepConclusion(
        Verdict verdict,
        List<Finding> findings,
        List<String> checked,
        List<String> notChecked,
        List<Rail> rails,
        Map<String, String> switches) {
    /**
     * What the pairs on one rail were held against.
     *
     * @param devices the names that the rail's device has on the hosts
     * @param linkRate of one of its links, in B/s
     * @param good what good pairs reach, in the unit of the sweep's figure
     * @param bound the worst value that passes
     */
    public record Rail(
            String path,
            List<String> devices,
            @Nullable Double linkRate,
            @Nullable Double good,
            @Nullable Double bound) {
        public Rail {
            devices = List.copyOf(devices);
        }
    }

    public StepConclusion {
        findings = List.copyOf(findings);
        checked = List.copyOf(checked);
        notChecked = List.copyOf(notChecked);
        rails = List.copyOf(rails);
        switches = Collections.unmodifiableMap(new TreeMap<>(switches));
    }

    /** With more findings, of which an error rejects the step. */
    public StepConclusion with(List<Finding> more) {
        return new StepConclusion(
                verdict.and(of(more).verdict),
                Stream.concat(findings.stream(), more.stream()).toList(),
                checked,
                notChecked,
                rails,
                switches);
    }

    /** Findings alone, of which an error rejects the step. */
    public static StepConclusion of(List<Finding> findings) {
        Verdict verdict = findings.stream().anyMatch(Finding::isError) ? Verdict.REJECT : Verdict.UNJUDGED;
        return new StepConclusion(verdict, findings, List.of(), List.of(), List.of(), Map.of());
    }

    /** The rail that a launch or a measurement is on. */
    public Optional<Rail> railOf(Keyed measured) {
        return rails.stream()
                .filter(rail ->
                        rail.path().equals(measured.path()) && rail.devices().containsAll(measured.devices()))
                .findFirst();
    }
}
