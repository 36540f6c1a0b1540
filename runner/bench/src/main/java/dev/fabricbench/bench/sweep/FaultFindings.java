package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Words faults as findings: one for a node or a link, however many of its rails and directions are slow. */
final class FaultFindings {
    private final List<Fault> faults;
    private final Fault first;
    private final List<Reading> readings;
    private final List<Reading> slow;

    private FaultFindings(List<Fault> faults) {
        this.faults = faults;
        this.first = faults.get(0);
        this.readings =
                faults.stream().flatMap(fault -> fault.readings().stream()).toList();
        this.slow = faults.stream()
                .flatMap(fault -> fault.readings().stream()
                        .filter(reading -> !fault.yardstick().passes(reading)))
                .toList();
    }

    static List<Finding> of(List<Fault> faults, boolean oneWay) {
        return faults.stream()
                .collect(groupingBy(
                        fault -> List.of(fault.kind(), fault.rail().path().name(), fault.hosts()),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .stream()
                .map(same -> new FaultFindings(same).finding(oneWay))
                .toList();
    }

    private Finding finding(boolean oneWay) {
        Finding finding =
                switch (first.kind()) {
                    case NODE -> node(oneWay ? roles() : "");
                    case LINK -> link(oneWay ? direction() : "");
                    case PAIR ->
                        Finding.error(
                                "pair-slow",
                                figure() + " The two nodes and their link cannot be told apart"
                                        + " without a third node that is good.",
                                "Sweep them together with other nodes, or compare the two with doctor.");
                    case FABRIC ->
                        Finding.error(
                                "fabric-slow",
                                figure() + " No pair is good, not even alone, so no single node explains it.",
                                "Check the size, the switches and what all nodes share, such as drivers and MTU;"
                                        + " then check that the expectation suits the tool's arguments.");
                    case CONGESTION ->
                        Finding.error(
                                "fabric-congested",
                                figure() + " " + Words.count(slow.size(), "more launch")
                                        + " were slow beside others than could be retested alone.",
                                "The fabric may be oversubscribed or in use. Sweep again with a low concurrent_pairs.");
                };
        List<String> devices = faults.stream()
                .flatMap(fault -> fault.rail().devices(fault.hosts()).stream())
                .distinct()
                .toList();
        return finding.onHosts(first.hosts())
                .onDevices(devices)
                .comparing(first.yardstick().bound(), found().orElse("no result"))
                .inLog(slow.get(slow.size() - 1).log());
    }

    private Finding node(String roles) {
        String host = first.hosts().get(0);
        String partners = roles + " with " + partners(host, slow.stream()) + " of "
                + Words.count(partners(host, readings.stream()), "partner") + ", and again alone with "
                + partners(host, slow.stream().filter(Reading::retest)) + " good ones.";
        return found().isEmpty()
                ? Finding.error(
                        "node-dead",
                        figure() + " Failed" + partners,
                        "Read the log, and check the node's adapter, routes and firewall with doctor.")
                : Finding.error(
                        "node-slow",
                        figure() + " Slow" + partners + degradedPort(host),
                        "Check its adapter and cable, or replace the node; then sweep again.");
    }

    private Finding link(String direction) {
        String others = " Both are good with other partners.";
        return found().isEmpty()
                ? Finding.error(
                        "link-dead",
                        figure() + " Failed" + direction + ", also alone." + others,
                        "Read the log, and check the routes and firewall rules between the two.")
                : Finding.error(
                        "link-slow",
                        figure() + " Slow" + direction + ", also alone." + others,
                        "Have the switch ports and cables on the route between the two checked.");
    }

    private String figure() {
        PassThreshold yardstick = first.yardstick();
        String path = " on " + first.rail().path().name();
        return found().map(value -> value + path + ", expected " + yardstick.bound() + " (" + yardstick.source() + ").")
                .orElse("No result" + path + ".");
    }

    /** What it reached alone, where it was retested. */
    private Optional<String> found() {
        boolean retested = slow.stream().anyMatch(Reading::retest);
        List<Double> scores = slow.stream()
                .filter(reading -> reading.retest() == retested && !reading.failed())
                .map(Reading::score)
                .toList();
        return scores.isEmpty()
                ? Optional.empty()
                : Optional.of(first.yardstick().show(Medians.of(scores)));
    }

    private String roles() {
        Set<Boolean> sends = slow.stream()
                .map(reading -> first.hosts().contains(reading.pair().first()))
                .collect(toSet());
        return sends.size() > 1 ? " in both directions" : sends.contains(true) ? " when sending" : " when receiving";
    }

    private String direction() {
        Pair pair = slow.get(0).pair();
        return slow.stream().allMatch(reading -> reading.pair().equals(pair))
                ? " from " + pair.first() + " to " + pair.second()
                : " in both directions";
    }

    private String degradedPort(String host) {
        return faults.stream()
                .map(Fault::rail)
                .distinct()
                .flatMap(rail -> rail.shortfall(host).stream())
                .findFirst()
                .map(words -> " " + words + ".")
                .orElse("");
    }

    private static long partners(String host, Stream<Reading> readings) {
        return readings.map(reading -> reading.pair().partnerOf(host))
                .distinct()
                .count();
    }
}
