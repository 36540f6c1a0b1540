package dev.fabricbench.bench.sweep.isolation;

import dev.fabricbench.bench.results.Finding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What follows from the readings of all rails.
 *
 * @param retests the most urgent first
 * @param findings what can be said if no retest is made any more
 * @param doubtful whether something keeps the sweep from being accepted without rejecting it
 */
public record SweepAnalysis(
        List<Retest> retests, List<Finding> findings, boolean doubtful, Map<RailReadings, PassThreshold> thresholds) {
    /** Analyses the readings. Hosts with shared processors slow each other on all but slow links. */
    public static SweepAnalysis of(
            List<RailReadings> sheets, double tolerance, boolean sharedProcessors, Examinations examinations) {
        List<Retest> retests = new ArrayList<>();
        Map<RailReadings, PassThreshold> thresholds = thresholds(sheets, tolerance, sharedProcessors, retests::add);
        examinations.startAnalysis();
        Map<String, Fault.Kind> blamed = new HashMap<>();
        // A host that a later rail blames explains readings of the earlier ones, so the first pass only finds those.
        examine(thresholds, blamed, examinations);
        List<Examinations.Outcome> outcomes = examine(thresholds, blamed, examinations);
        if (retests.isEmpty()) {
            outcomes.forEach(outcome -> retests.addAll(outcome.retests()));
        }
        FaultFindings findings = new FaultFindings(
                outcomes.stream().flatMap(outcome -> outcome.faults().stream()).toList(),
                sheets.stream().anyMatch(RailReadings::isOneWay));
        return new SweepAnalysis(
                List.copyOf(retests),
                DeclineCheck.merge(findings.all(), thresholds),
                findings.leavesDoubt(),
                thresholds);
    }

    /** Keeps the memory of a long sweep from growing. */
    public static void compact(List<RailReadings> sheets, double tolerance, boolean sharedProcessors) {
        thresholds(sheets, tolerance, sharedProcessors, retest -> {}).forEach(RailReadings::compact);
    }

    /** Rails of one model are each other's peers, so that a rail that is slow everywhere stands out. */
    private static Map<RailReadings, PassThreshold> thresholds(
            List<RailReadings> sheets, double tolerance, boolean sharedProcessors, Consumer<Retest> retests) {
        Map<RailReadings, PassThreshold> thresholds = new LinkedHashMap<>();
        for (RailReadings sheet : sheets) {
            if (!thresholds.containsKey(sheet)) {
                Criterion criterion = sheet.criterion();
                List<RailReadings> peers = sheets.stream()
                        .filter(other -> other.rail().isPeerOf(sheet.rail())
                                && other.criterion().equals(criterion))
                        .toList();
                PeerLevel best = new PeerLevel(peers, tolerance, sharedProcessors);
                double level = best.level();
                best.retest(level).ifPresent(retests);
                peers.forEach(peer -> thresholds.put(
                        peer,
                        new PassThreshold(
                                criterion.figure().metric(), level, tolerance, criterion.expected(peer.rail()))));
            }
        }
        return thresholds;
    }

    private static List<Examinations.Outcome> examine(
            Map<RailReadings, PassThreshold> thresholds, Map<String, Fault.Kind> blamed, Examinations examinations) {
        int ends = thresholds.keySet().stream()
                .mapToInt(sheet -> sheet.rail().hosts().size() * (sheet.isOneWay() ? 2 : 1))
                .sum();
        List<Examinations.Outcome> outcomes = new ArrayList<>();
        thresholds.forEach((sheet, threshold) -> {
            Examinations.Outcome outcome = examinations.of(sheet, threshold, Map.copyOf(blamed), ends);
            blamed.putAll(outcome.blamed());
            outcomes.add(outcome);
        });
        return outcomes;
    }
}
