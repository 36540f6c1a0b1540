package dev.fabricbench.bench.report.content;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * A run's verdict in words.
 *
 * @param title {@code Accepted}, {@code Not judged} and so on
 */
public record VerdictText(String title, String reason) {
    public static VerdictText of(Run run) {
        long failed = run.launches().stream().filter(Launch::failed).count();
        String failures = failed == 0
                ? ""
                : " " + failed + " of " + Words.count(run.launches().size(), "launch") + " failed.";
        return switch (run.verdict()) {
            case ACCEPT -> new VerdictText("Accepted", "Every expectation holds on a proven path.");
            case REJECT -> new VerdictText("Rejected", rejection(run) + failures);
            case INCONCLUSIVE -> new VerdictText("Inconclusive", doubt(run) + failures);
            case UNJUDGED -> new VerdictText("Not judged", "No expectation was set." + failures);
        };
    }

    private static String rejection(Run run) {
        long unmet = run.judgements().stream()
                .filter(judgement -> judgement.verdict() == Verdict.REJECT)
                .count();
        List<String> reasons = new ArrayList<>();
        List<String> strayed = run.launches().stream()
                .filter(launch -> launch.evidence().proof() == Proof.CONTRADICTED)
                .map(launch -> launch.slot().path())
                .distinct()
                .toList();
        if (!strayed.isEmpty()) {
            reasons.add("Traffic meant for " + Words.names(strayed) + " took another path.");
        }
        List<String> blamed = run.observations().stream()
                .filter(Finding::isError)
                .map(finding -> (Words.place(finding) + " [" + finding.code() + "]").strip())
                .toList();
        if (!blamed.isEmpty()) {
            reasons.add("At fault: " + Words.names(blamed, "; ") + ".");
        }
        if (unmet > 0) {
            reasons.add(
                    Words.count(unmet, "result") + " did not meet " + (unmet == 1 ? "its" : "their") + " expectation.");
        }
        return reasons.isEmpty() ? "See the findings." : String.join(" ", reasons);
    }

    private static String doubt(Run run) {
        return run.judgements().stream()
                .filter(judgement -> judgement.verdict() == Verdict.INCONCLUSIVE)
                .findFirst()
                .map(judgement -> "For " + judgement.subject() + ", " + judgement.reason() + ".")
                .orElse(
                        !run.complete() && run.steps().stream().anyMatch(Step::sweep)
                                ? "A sweep names what is slow only after its retests, so one that was cut short clears nobody."
                                : "What was measured met its expectations, but not all was measured.");
    }

    @Override
    public String toString() {
        return title + ". " + reason;
    }
}
