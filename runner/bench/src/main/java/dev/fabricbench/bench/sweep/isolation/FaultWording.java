package dev.fabricbench.bench.sweep.isolation;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Words the faults that one finding stands for. */
final class FaultWording {
    /** A smaller share of launches under the bound may have been one bad moment. */
    private static final double LASTING_SHARE = 0.1;

    private final List<Fault> faults;
    private final Fault first;
    private final boolean oneWay;
    private final List<String> subjects;
    private final List<Reading> readings;
    private final List<Reading> slow;

    FaultWording(List<Fault> faults, boolean oneWay) {
        this.faults = faults;
        this.first = faults.get(0);
        this.oneWay = oneWay;
        this.subjects = faults.stream()
                .flatMap(fault -> fault.subjects().stream())
                .distinct()
                .toList();
        this.readings = faults.stream()
                .flatMap(fault -> fault.readings().stream())
                .distinct()
                .toList();
        this.slow = faults.stream()
                .flatMap(fault -> fault.slow().stream())
                .distinct()
                .toList();
    }

    Finding finding() {
        Finding finding =
                switch (first.kind()) {
                    case NODE -> node().onHosts(subjects);
                    case INTERMITTENT -> intermittent().onHosts(subjects);
                    case HOST_LIMIT -> hostLimit().onHosts(subjects);
                    case LINK -> link().onHosts(subjects);
                    case PAIR -> pair().onHosts(subjects);
                    case FABRIC -> fabric().onHosts(subjects);
                    case SUSPECT -> suspect().onHosts(subjects);
                    case ROUTES -> routes();
                    case SWITCH -> leaf();
                    case CONGESTION, SCATTERED -> congestion();
                    case OTHER_TRAFFIC -> otherTraffic().onHosts(subjects);
                    case UNPROVEN -> unproven().onHosts(subjects);
                    case DIPS -> dips();
                };
        Finding placed = finding.onDevices(faults.stream()
                .flatMap(fault ->
                        fault.rail().devices(fault.kind() == Fault.Kind.SWITCH ? List.of() : fault.subjects()).stream())
                .distinct()
                .sorted()
                .toList());
        if (slow.isEmpty()) {
            return placed.inLog(readings.get(0).log());
        }
        Finding logged = placed.inLog(slow.get(slow.size() - 1).log());
        return finding.isError() ? logged.comparing(first.threshold().bound(), found().orElse("no result")) : logged;
    }

    private Finding node() {
        String host = subjects.get(0);
        long alone = partners(slow.stream().filter(Reading::retest));
        String how = roles() + " with " + partners(slow.stream()) + " of "
                + Words.count(partners(readings.stream()), "partner")
                + (alone == 0 ? "." : ", and again alone with " + Words.count(alone, "good one") + ".");
        return found().isEmpty()
                ? Finding.error(
                        "node-dead",
                        figure() + failure() + how,
                        "Read the log, and check the node's adapter, routes and firewall with doctor.")
                : Finding.error(
                        "node-slow",
                        figure() + " Slow" + how + degradedPort(host),
                        "Check its adapter and cable, or replace the node; then sweep again.");
    }

    private Finding intermittent() {
        return Finding.error(
                "node-intermittent",
                figure() + (found().isEmpty() ? failure() : " Slow") + roles() + " part of the time, with "
                        + Words.count(partners(slow.stream()), "partner") + " that it was good with at other times.",
                "Look for what comes and goes on the node: a loose cable, heat, power saving or a periodic job.");
    }

    private Finding hostLimit() {
        return Finding.error(
                "host-limited",
                figure() + " Its rails are good one at a time and slow together, which the other nodes' are not.",
                "Check the node's PCIe links and its memory channels with doctor. The fabric is not at fault.");
    }

    private Finding link() {
        String others = ", also alone. Both are good with other partners.";
        return found().isEmpty()
                ? Finding.error(
                        "link-dead",
                        figure() + failure() + direction() + others,
                        "Read the log, and check the routes and firewall rules between the two.")
                : Finding.error(
                        "link-slow",
                        figure() + " Slow" + direction() + others,
                        "Have the switch ports and cables on the route between the two checked.");
    }

    private Finding pair() {
        return Finding.error(
                "pair-slow",
                figure() + " The two nodes and their link cannot be told apart without a third node that is good.",
                "Sweep them together with other nodes, or compare the two with doctor.");
    }

    private Finding fabric() {
        return Finding.error(
                "fabric-slow",
                figure() + " The whole rail falls short, also for a pair alone, so no single node explains it.",
                "Check the size, the switches and what all nodes share, such as drivers and MTU;"
                        + " then check that the expectation suits the tool's arguments.");
    }

    private Finding routes() {
        return Finding.error(
                "routes-slow",
                figure() + " These pairs are slow, also alone, while their nodes are good with others: " + slowPairs()
                        + ".",
                "Have the switches between them checked. With fabric_switch or fabric_topology, a sweep names the switch.");
    }

    private Finding leaf() {
        String through = subjects.size() == 1
                ? "through the switch " + subjects.get(0)
                : "between the switches " + Words.names(subjects);
        // The verdict quotes the first sentence, which must therefore name the switch.
        return Finding.error(
                "switch-slow",
                slow.size() + " of " + Words.count(readings.size(), "launch") + " " + through + " were slow. "
                        + figure() + " No node is blamed for that.",
                "Have the switch's uplinks checked: their number, their rates and their error counters.");
    }

    private Finding congestion() {
        String message = figure() + " " + Words.count(slow.size(), "launch")
                + " were slow side by side, and pairs are good alone. No node is blamed for that.";
        String fix = "The fabric is oversubscribed or in use, or its routes share a link."
                + " To judge the nodes alone, sweep again with concurrent_pairs: 1.";
        List<Reading> missed =
                slow.stream().filter(first.threshold()::breaksBound).toList();
        boolean lasting = first.kind() == Fault.Kind.CONGESTION
                && missed.size() > LASTING_SHARE * readings.size()
                && missed.stream().map(Reading::round).distinct().count() > 1;
        return lasting
                ? Finding.error("fabric-congested", message, fix)
                : Finding.warning("fabric-congested", message, fix);
    }

    private Finding otherTraffic() {
        return Finding.warning(
                "other-traffic",
                "Traffic that is not ours shared the devices, so these pairs could not be judged: " + pairs(readings)
                        + ". Nobody is blamed for that.",
                "Find the job that is using the fabric, and sweep again when the nodes are idle.");
    }

    private Finding suspect() {
        return Finding.warning(
                "node-suspect",
                Words.count(slow.size(), "launch") + " on "
                        + first.rail().path().name()
                        + " fell short, and the retests neither found the cause nor ruled it out.",
                "Sweep again, or watch the nodes for longer with the playbook burn-in.");
    }

    private Finding unproven() {
        return Finding.warning(
                "pairs-unproven",
                "It is not proven that these pairs used " + first.rail().path().name() + ": " + pairs(readings) + ".",
                "The log of each says what its proof lacks. Larger messages help, and so do idle nodes.");
    }

    private Finding dips() {
        return new Finding(
                "chance-dips",
                Finding.Severity.INFO,
                Words.count(slow.size(), "launch") + " fell short (" + slowPairs()
                        + "). Many repeats were good, and a sound fabric has as many.",
                "To rule out a rare fault, run the playbook burn-in.");
    }

    private String figure() {
        PassThreshold threshold = first.threshold();
        String path = " on " + first.rail().path().name();
        return found().map(value -> value + path + ", expected " + threshold.bound() + " (" + threshold.source() + ").")
                .orElse("No result" + path + ".");
    }

    private String failure() {
        return slow.stream().allMatch(reading -> reading.proof() == Proof.CONTRADICTED)
                ? " Took another path"
                : " Failed";
    }

    /** What it reached alone, where that was slow too. */
    private Optional<String> found() {
        boolean retested =
                first.kind() != Fault.Kind.CONGESTION && slow.stream().anyMatch(Reading::retest);
        List<Reading> telling =
                slow.stream().filter(reading -> reading.retest() == retested).toList();
        List<Double> scores = telling.stream()
                .filter(reading -> !reading.failed())
                .map(Reading::score)
                .toList();
        return scores.isEmpty()
                ? Optional.empty()
                : Optional.of(first.threshold().show(Medians.of(scores)));
    }

    private String roles() {
        Set<Boolean> sends = slow.stream()
                .map(reading -> subjects.contains(reading.pair().first()))
                .collect(toSet());
        if (!oneWay) {
            return "";
        }
        return sends.size() > 1 ? " in both directions" : sends.contains(true) ? " when sending" : " when receiving";
    }

    private String direction() {
        Pair pair = slow.get(0).pair();
        if (!oneWay) {
            return "";
        }
        return slow.stream().allMatch(reading -> reading.pair().equals(pair))
                ? " from " + pair.first() + " to " + pair.second()
                : " in both directions";
    }

    private String degradedPort(String host) {
        return faults.stream()
                .flatMap(fault -> ReportedRates.shortfall(fault.rail(), host).stream())
                .findFirst()
                .map(words -> " " + words + ".")
                .orElse("");
    }

    private String slowPairs() {
        return pairs(slow);
    }

    private static String pairs(List<Reading> some) {
        return Words.names(some.stream()
                .map(reading -> reading.pair().first() + " to " + reading.pair().second())
                .distinct()
                .toList());
    }

    private long partners(Stream<Reading> some) {
        return some.map(reading -> reading.pair().partnerOf(subjects.get(0)))
                .distinct()
                .count();
    }
}
