package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.results.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What follows from the readings of all rails. It touches no node, so a sweep of any size can be simulated.
 *
 * @param findings final only once there are no more retests
 */
record SweepAnalysis(List<Retest> retests, List<Finding> findings) {
    /** One rail's readings, in the order in which they were made. */
    record Sheet(Rail rail, Criterion criterion, List<Reading> readings) {
        /** Rails of one path and rate are each other's peers, so that a rail that is slow everywhere stands out. */
        private List<Object> peerGroup() {
            return List.of(rail.path().name(), rail.path().rate());
        }

        private Optional<PassThreshold.Expected> expected() {
            return criterion.expected(rail.path());
        }
    }

    static SweepAnalysis of(List<Sheet> sheets, double tolerance, boolean oneWay) {
        List<Retest> retests = new ArrayList<>();
        List<Fault> faults = new ArrayList<>();
        for (List<Sheet> peers : sheets.stream()
                .collect(groupingBy(Sheet::peerGroup, LinkedHashMap::new, toList()))
                .values()) {
            PassThreshold yardstick = PassThreshold.of(
                    peers.get(0).criterion().figure().metric(),
                    peers.stream().flatMap(sheet -> sheet.readings().stream()),
                    tolerance,
                    peers.get(0).expected());
            for (Sheet sheet : peers) {
                FaultIsolation.Outcome outcome =
                        new FaultIsolation(sheet.rail(), sheet.readings(), oneWay).inquire(yardstick);
                retests.addAll(outcome.retests());
                faults.addAll(outcome.faults());
            }
        }
        return new SweepAnalysis(
                List.copyOf(retests),
                Stream.concat(FaultFindings.of(faults, oneWay).stream(), withoutExpectation(sheets))
                        .toList());
    }

    private static Stream<Finding> withoutExpectation(List<Sheet> sheets) {
        return sheets.stream()
                .filter(sheet -> sheet.expected().isEmpty())
                .map(sheet -> sheet.rail().path().name())
                .distinct()
                .map(path -> Finding.warning(
                        "peers-only",
                        "The pairs on " + path + " were held only against each other, so an evenly slow cluster"
                                + " would pass.",
                        "Give the step an expectation, such as {metric: bandwidth, at_least: 90 Gb/s}."));
    }
}
