package dev.fabricbench.bench.results.analysis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.results.ExpectationResult;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.results.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What the user must be told about a step's launches and expectations.
 *
 * @param sweepConclusion where there is one, it alone says who is at fault for a failed launch
 */
record StepFindings(Step step, Map<String, PathLaunches> paths, Optional<StepConclusion> sweepConclusion) {
    Stream<Finding> all(List<ExpectationResult> judgements) {
        return Stream.of(contradicted(), failed(), explained(), unmet(judgements), idleDevices(), killed(), suspect())
                .flatMap(Function.identity());
    }

    private Stream<Finding> contradicted() {
        return perPath(
                PathLaunches.Trouble.CONTRADICTED,
                (which, first) -> Finding.error(
                        "path-contradicted",
                        which + " took another path: " + first.evidence().summary() + ".",
                        "Do not use these numbers. Check the routes and the library's device settings with doctor."));
    }

    private Stream<Finding> failed() {
        return perPath(
                        PathLaunches.Trouble.FAILED,
                        (which, first) -> Finding.error(
                                "launch-failed",
                                which
                                        + (first.ending().outcome() == Launch.Outcome.TIMED_OUT
                                                ? " timed out."
                                                : " failed."),
                                "The medians leave failed launches out. The log has the command and its output."))
                .filter(finding -> sweepConclusion.stream()
                        .flatMap(sweep -> sweep.findings().stream())
                        .noneMatch(Finding::blames))
                .map(this::besideSweep);
    }

    private Stream<Finding> idleDevices() {
        return perPath(
                PathLaunches.Trouble.IDLE_DEVICES,
                (which, first) -> Finding.warning(
                                "devices-idle",
                                which + " left " + IdleDevices.in(first).size() + " of "
                                        + first.slot().devices().size()
                                        + " devices unused, and the share of the link is of them all.",
                                "One rank a node seldom drives more than two. Raise ranks_per_node, name fewer in fabric_devices, or measure each with pairs: all.")
                        .onDevices(IdleDevices.in(first)));
    }

    private Stream<Finding> killed() {
        return perPath(
                PathLaunches.Trouble.KILLED,
                (which, first) -> Finding.warning(
                        "launch-killed",
                        which + " ignored a graceful stop and needed KILL.",
                        "Killed processes can leak registered memory and slow later launches; reboot the nodes if in doubt."));
    }

    private Stream<Finding> suspect() {
        return perPath(
                PathLaunches.Trouble.SUSPECT,
                (which, first) -> Finding.warning(
                        "launch-suspect",
                        which + " may be off: " + first.ending().suspect(),
                        "Reboot the nodes and measure again."));
    }

    /** Launches that fail alike are explained once. */
    private Stream<Finding> explained() {
        Map<List<String>, Finding> firstOfKind = new LinkedHashMap<>();
        paths.values().stream()
                .flatMap(path -> path.explanations().stream())
                .filter(finding -> !isConcluded(finding))
                .map(this::besideSweep)
                .forEach(finding -> {
                    // What a blamed node's launches met with one partner after another is one piece of evidence.
                    Optional<String> blamed =
                            finding.hosts().size() == 2 ? blamedAmong(finding.hosts()) : Optional.empty();
                    firstOfKind.putIfAbsent(
                            List.of(finding.code(), blamed.orElse(finding.message())),
                            blamed.map(host -> finding.onHosts(List.of(host))).orElse(finding));
                });
        return firstOfKind.values().stream();
    }

    private Optional<String> blamedAmong(List<String> hosts) {
        return sweepConclusion.stream()
                .flatMap(sweep -> sweep.findings().stream())
                .filter(concluded -> concluded.blames() && concluded.hosts().size() == 1)
                .map(concluded -> concluded.hosts().get(0))
                .filter(hosts::contains)
                .findFirst();
    }

    private boolean isConcluded(Finding finding) {
        return sweepConclusion.stream()
                .flatMap(sweep -> sweep.findings().stream())
                .anyMatch(concluded -> concluded.code().equals(finding.code())
                        && concluded.hosts().containsAll(finding.hosts()));
    }

    private Finding besideSweep(Finding finding) {
        return sweepConclusion.isPresent() && finding.isError() ? finding.asWarning() : finding;
    }

    private Stream<Finding> unmet(List<ExpectationResult> judgements) {
        Stream<ExpectationResult> unmet =
                judgements.stream().filter(judgement -> judgement.verdict() != Verdict.ACCEPT);
        // One slow node makes hundreds of pairs miss. The sweep names it, and the judgements list them all.
        return step.sweep()
                ? unmet
                        .collect(groupingBy(
                                judgement -> List.of(judgement.verdict(), judgement.expected()),
                                LinkedHashMap::new,
                                toList()))
                        .values()
                        .stream()
                        .map(alike -> unmet(alike.get(0), pairs(alike)))
                : unmet.map(judgement -> unmet(judgement, ""));
    }

    private static String pairs(List<ExpectationResult> alike) {
        return alike.get(0).hosts().isEmpty()
                ? ""
                : " That is " + String.join(" to ", alike.get(0).hosts())
                        + (alike.size() == 1 ? "." : "; the same goes for " + (alike.size() - 1) + " more.");
    }

    private Finding unmet(ExpectationResult judgement, String where) {
        String message = judgement.step() + ": " + judgement.sentence() + where;
        if (judgement.found() == null) {
            return Finding.error(
                    "expectation-unmatched", message, "Name a path, metric and size that the step measures.");
        }
        Finding finding = judgement.verdict() == Verdict.REJECT
                ? Finding.error(
                        "expectation-failed",
                        message,
                        step.sweep()
                                ? "The sweep's own findings say which node or link is to blame."
                                : "Look for the cause with doctor, and for a slow node with pairs: all.")
                : Finding.warning(
                        "expectation-inconclusive",
                        message,
                        "Measure again with more launches, on nodes that are otherwise idle.");
        return on(judgement.hosts(), finding).comparing(judgement.expected(), judgement.found());
    }

    /** One finding for each path that has such launches, from the words that count them and the first of them. */
    private Stream<Finding> perPath(PathLaunches.Trouble trouble, BiFunction<String, Launch, Finding> finding) {
        return paths.values().stream()
                .flatMap(all -> all.with(trouble).stream().map(some -> {
                    Launch first = some.first();
                    String which = step.name() + ": " + some.count() + " of " + all.count() + " "
                            + first.slot().path() + (all.count() == 1 ? " launch" : " launches");
                    return on(some.hosts(), finding.apply(which, first)).inLog(first.raw());
                }));
    }

    /** A bad pair has a good node in it as a rule, so where there are retests, only those blame hosts. */
    private Finding on(List<String> hosts, Finding finding) {
        return (step.sweep() || step.isolates()) && finding.isError() ? finding : finding.onHosts(hosts);
    }
}
