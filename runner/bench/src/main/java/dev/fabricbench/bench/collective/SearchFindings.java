package dev.fabricbench.bench.collective;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Puts what a search has found into words.
 *
 * @param leaves by host, where known
 * @param failure a planned launch that failed
 */
record SearchFindings(
        String path, List<String> hosts, Map<String, String> leaves, Optional<GroupResult> failure, Search search) {
    StepConclusion conclusion(boolean finished) {
        List<Finding> findings = new ArrayList<>();
        search.culprits().forEach(culprit -> findings.add(ofNode(culprit)));
        if (finished) {
            search.sharedCause().map(this::shared).or(this::unexplained).ifPresent(findings::add);
        }
        Verdict verdict = findings.stream().anyMatch(Finding::isError)
                ? Verdict.REJECT
                : findings.isEmpty() && finished ? Verdict.UNJUDGED : Verdict.INCONCLUSIVE;
        boolean compared = finished && hosts.size() > 2 && search.anyWorked();
        return new StepConclusion(
                verdict,
                findings,
                compared
                        ? List.of("The collective also ran on pairs" + (hosts.size() > 4 ? " and halves" : "")
                                + " of the " + hosts.size() + " nodes, which were held against each other.")
                        : List.of(),
                compared ? List.of() : List.of("The collective was not compared between groups of nodes."),
                List.of(),
                leaves);
    }

    private Finding ofNode(Culprit culprit) {
        GroupResult best = culprit.trials().stream()
                .max(Comparator.comparingDouble(GroupResult::speed))
                .orElseThrow();
        GroupResult control = culprit.controls().stream()
                .min(Comparator.comparingDouble(GroupResult::speed))
                .orElseThrow();
        String where = " on " + path + " in all " + culprit.trials().size() + " groups of "
                + best.hosts().size() + " that had this node beside good ones";
        String without = " Groups of that size without it "
                + (best.failed() ? "worked." : "had " + control.outcome() + " at worst.");
        Finding finding = best.failed()
                ? Finding.error(
                        "collective-failed",
                        "The collective " + outcomes(culprit.trials()) + where + "." + without,
                        "Drain the node. The log has the library's messages; look at the node's GPUs, drivers and libraries, and at its firewall.")
                : Finding.error(
                        "collective-slow",
                        "The collective was slow" + where + ", with " + best.outcome() + " at best." + without,
                        "Drain the node. If its pairs are good, look at its GPUs, NVLink, PCIe links and processors.");
        return finding.onHosts(List.of(culprit.host()))
                .shownBy(Stream.concat(culprit.trials().stream(), culprit.controls().stream())
                        .map(result -> Words.names(result.hosts()) + ": " + result.outcome())
                        .toList())
                .inLog(best.log());
    }

    private Finding shared(SharedCause cause) {
        String log = cause.found().get(0).trials().get(0).log();
        String what = "The collective " + (cause.allFailed() ? "failed" : "was slow") + " on " + path + " whenever ";
        if (cause.leaf().isPresent()) {
            return Finding.error(
                            "switch-slow",
                            what + "it joined a node of the switch "
                                    + cause.leaf().get() + " to good ones elsewhere.",
                            "Have the switch and its uplinks checked. None of its nodes is blamed.")
                    .inLog(log);
        }
        String message = what + "it joined one of " + Words.names(cause.names())
                + " to the other nodes, which points to something that they share.";
        String fix =
                "Nobody is blamed. See whether they hang on one switch or lie in one rack; fabric_topology names switches.";
        boolean failed = cause.allFailed() || failure.isPresent();
        return (failed
                        ? Finding.error("collective-failed", message, fix)
                        : Finding.warning("collective-uneven", message, fix))
                .inLog(log);
    }

    /** A failure that no node accounts for. It rejects the step if all the remaining nodes keep failing together. */
    private Optional<Finding> unexplained() {
        Optional<GroupResult> ofAll = search.lastOfAll().or(() -> failure).filter(GroupResult::failed);
        Optional<GroupResult> smallest = Stream.concat(
                        search.unexplainedFailures().stream(),
                        failure.filter(any -> search.culprits().isEmpty()).stream())
                .min(Comparator.comparingInt(result -> result.hosts().size()));
        return smallest.map(group -> {
            String message =
                    "The collective " + group.outcome() + " on " + path + " with " + Words.names(group.hosts());
            Finding finding = ofAll.isPresent()
                    ? Finding.error(
                            "collective-failed",
                            message
                                    + (group.hosts().size() < search.remaining().size()
                                            ? ", and on all nodes together"
                                            : "")
                                    + ". " + whyNobody(),
                            "Nobody is blamed. Look in the log for a cause that the nodes share, such as a library, a setting or a switch.")
                    : Finding.warning(
                            "collective-unsteady",
                            message + ", but it worked on all the nodes together, and no node fails every time.",
                            "Nobody is blamed. Run it again with more launches, or run burn-in.");
            return finding.inLog(group.log());
        });
    }

    private String whyNobody() {
        if (search.remaining().size() < 3) {
            return "Two nodes cannot be told apart.";
        }
        return search.anyWorked()
                ? "No single node makes a group of good ones fail."
                : "No pair of nodes works either.";
    }

    private static String outcomes(List<GroupResult> results) {
        return results.stream().map(GroupResult::outcome).distinct().collect(joining(" or "));
    }
}
