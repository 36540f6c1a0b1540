package dev.fabricbench.bench.report.content;

import dev.fabricbench.bench.repair.NodeLists;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.LaunchTally;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A run's verdict in words.
 *
 * @param title {@code Accepted}, {@code Not judged} and so on
 * @param reason who is at fault, or what is in doubt, and how many nodes are good
 */
public record VerdictText(String title, String reason) {
    public static VerdictText of(RunContent content) {
        Run run = content.run();
        String title =
                switch (run.verdict()) {
                    case ACCEPT -> "Accepted";
                    case REJECT -> "Rejected";
                    case INCONCLUSIVE -> "Inconclusive";
                    case UNJUDGED -> "Not judged";
                };
        String reason =
                switch (run.verdict()) {
                    case ACCEPT -> acceptance(run);
                    case REJECT -> rejection(run);
                    case INCONCLUSIVE -> doubt(run);
                    case UNJUDGED ->
                        content.hasSweep()
                                ? "The pairs' path is not proven, and no expectation was set."
                                : "No expectation was set.";
                };
        return new VerdictText(title, reason + failures(run) + nodes(content));
    }

    private static String acceptance(Run run) {
        if (run.judgements().isEmpty()) {
            return "No pair is slower than its peers, on a proven path. No expectation was set.";
        }
        long expectations = run.steps().stream()
                .mapToLong(step -> step.expectations().size())
                .sum();
        return (expectations == 1 ? "The expectation holds" : "Every expectation holds") + " on a proven path.";
    }

    private static String rejection(Run run) {
        List<String> reasons = new ArrayList<>();
        List<String> strayed = run.tallies().stream()
                .filter(tally -> tally.proof() == Proof.CONTRADICTED)
                .map(LaunchTally::path)
                .distinct()
                .toList();
        if (!strayed.isEmpty()) {
            reasons.add("Traffic meant for " + Words.names(strayed) + " took another path.");
        }
        List<Finding> errors = FindingGroup.of(run.observations()).stream()
                .map(FindingGroup::main)
                .filter(Finding::isError)
                .toList();
        List<String> blamed =
                errors.stream().filter(Finding::blames).map(VerdictText::name).toList();
        List<String> others = errors.stream()
                .filter(error -> !error.blames())
                .map(VerdictText::name)
                .distinct()
                .toList();
        if (!blamed.isEmpty()) {
            reasons.add("At fault: " + Words.names(blamed, "; ") + ".");
        }
        if (!others.isEmpty()) {
            reasons.add("At fault, with no node to blame: " + Words.names(others, "; ") + ".");
        }
        long unmet = run.judgements().stream()
                .filter(judgement -> judgement.verdict() == Verdict.REJECT)
                .filter(judgement -> errors.isEmpty()
                        || !run.step(judgement.step()).map(Step::sweep).orElse(false))
                .count();
        if (unmet > 0) {
            reasons.add(
                    Words.count(unmet, "result") + " did not meet " + (unmet == 1 ? "its" : "their") + " expectation.");
        }
        return reasons.isEmpty() ? "See the findings." : String.join(" ", reasons);
    }

    private static String name(Finding finding) {
        String place = finding.blames() ? Words.place(finding) : Words.names(finding.devices());
        if (place.isEmpty() || finding.code().equals("switch-slow")) {
            // Only its message says where it is.
            place = finding.message().split("\\.(\\s|$)", 2)[0];
        }
        return (place + " [" + finding.code() + "]").strip();
    }

    private static String doubt(Run run) {
        if (!run.complete() && run.steps().stream().anyMatch(Step::sweep)) {
            return "A sweep names what is slow only after its retests, so one that was cut short clears nobody.";
        }
        return run.conclusions().values().stream()
                .filter(conclusion -> conclusion.verdict() == Verdict.INCONCLUSIVE)
                .flatMap(conclusion -> conclusion.findings().stream())
                .min(Comparator.comparing(Finding::severity))
                .map(finding -> finding.message() + " [" + finding.code() + "]")
                .or(() -> run.judgements().stream()
                        .filter(judgement -> judgement.verdict() == Verdict.INCONCLUSIVE)
                        .findFirst()
                        .map(judgement -> "For " + judgement.subject() + ", " + judgement.reason() + "."))
                .or(() -> run.gaps().stream().findFirst())
                .orElse("What was measured met its expectations, but not all was measured.");
    }

    private static String failures(Run run) {
        int launches = run.tallies().stream().mapToInt(LaunchTally::launches).sum();
        return run.failedLaunches() == 0
                ? ""
                : " " + run.failedLaunches() + " of " + Words.count(launches, "launch") + " failed.";
    }

    private static String nodes(RunContent content) {
        NodeLists lists = content.standing();
        if (lists.good().isEmpty() && lists.uncleared().isEmpty() && !content.hasSweep()) {
            return "";
        }
        int uncleared = lists.uncleared().size();
        return " " + lists.good().size() + " of " + Words.count(lists.all().size(), "node")
                + (lists.good().size() == 1 ? " is" : " are") + " good"
                + (uncleared == 0
                        ? "."
                        : ", and " + uncleared + (uncleared == 1 ? " is" : " are") + " neither cleared nor blamed.");
    }

    @Override
    public String toString() {
        return title + ". " + reason;
    }
}
