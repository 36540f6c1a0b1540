package dev.fabricbench.bench.sweep.isolation;

import static java.util.Comparator.comparingDouble;

import dev.fabricbench.bench.results.Finding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the adapters that get slower under a long load, as hot ones do, even while they still pass. */
final class DeclineCheck {
    private static final Set<String> WEAKER = Set.of("node-intermittent", "node-suspect");

    /** With these, a figure depends on which pairs ran beside it, and not only on when. */
    private static final Set<String> UNEVEN_LOAD = Set.of("fabric-congested", "switch-slow", "routes-slow");

    private record Decline(Rail rail, End end, Trend trend, PassThreshold threshold) {
        String figures() {
            return "from " + threshold.show(trend.atFirst()) + " to " + threshold.show(trend.atLast()) + " on "
                    + rail.path().name();
        }
    }

    private DeclineCheck() {}

    /** A node that sinks through the threshold also looks intermittent, and its decline is the better finding. */
    static List<Finding> merge(List<Finding> findings, Map<RailReadings, PassThreshold> thresholds) {
        if (findings.stream().anyMatch(finding -> UNEVEN_LOAD.contains(finding.code()))) {
            return findings;
        }
        List<Finding> merged = new ArrayList<>(findings);
        Map<String, List<Decline>> byHost = new LinkedHashMap<>();
        thresholds.forEach((sheet, threshold) -> {
            List<Decline> declines = declines(sheet, threshold);
            if (2 * declines.size() > sheet.trends().size()) {
                merged.add(everywhere(declines.get(0)));
            } else {
                declines.forEach(decline -> byHost.computeIfAbsent(decline.end().host(), first -> new ArrayList<>())
                        .add(decline));
            }
        });
        byHost.forEach((host, declines) -> {
            Predicate<Finding> aboutHost = finding -> finding.hosts().equals(List.of(host));
            if (merged.stream()
                    .noneMatch(aboutHost.and(Finding::blames).and(finding -> !WEAKER.contains(finding.code())))) {
                merged.removeIf(aboutHost.and(finding -> WEAKER.contains(finding.code())));
                merged.add(onHost(host, declines));
            }
        });
        return List.copyOf(merged);
    }

    /** A loss of half the tolerance counts, since heat goes on building up after the run. */
    private static List<Decline> declines(RailReadings sheet, PassThreshold threshold) {
        return sheet.trends().entrySet().stream()
                .filter(end -> end.getValue().isLongEnough())
                .filter(end -> end.getValue().atLast()
                        < (1 - threshold.tolerance() / 2) * end.getValue().atFirst())
                .map(end -> new Decline(sheet.rail(), end.getKey(), end.getValue(), threshold))
                .toList();
    }

    private static Finding onHost(String host, List<Decline> declines) {
        Decline worst = Collections.min(
                declines,
                comparingDouble(
                        decline -> decline.trend().atLast() / decline.trend().atFirst()));
        return Finding.error(
                        "node-declining",
                        "Slowed down under load, " + worst.figures() + ", while the other nodes did not.",
                        "Check the cooling of the adapter and its transceiver; then burn it in again.")
                .onHosts(List.of(host))
                .onDevices(declines.stream()
                        .map(decline -> decline.rail().device(host).name())
                        .distinct()
                        .toList())
                .comparing(
                        worst.threshold().show(worst.trend().atFirst()),
                        worst.threshold().show(worst.trend().atLast()));
    }

    private static Finding everywhere(Decline example) {
        return Finding.error(
                        "fabric-declining",
                        "Most nodes slowed down under load, " + example.end().host() + " " + example.figures() + ".",
                        "Check the cooling of the room and the switches, and what else has started to use the fabric.")
                .onDevices(example.rail().devices(List.of()));
    }
}
