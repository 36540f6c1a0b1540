package dev.fabricbench.bench.report.content;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Expectation;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import java.util.ArrayList;
import java.util.List;

/** What a verdict rests on, and what it leaves open, in sentences. */
public record VerdictScope(List<String> checked, List<String> notChecked) {
    private static final String SKIPPED = "check-skipped";

    public static VerdictScope of(RunContent content) {
        Run run = content.run();
        List<String> checked = new ArrayList<>();
        List<String> open = new ArrayList<>(run.gaps());
        run.observations().stream()
                .filter(finding -> finding.code().equals("step-skipped"))
                .forEach(finding -> open.add(finding.message()));
        if (run.diagnosed()) {
            checked.add("Doctor examined the nodes.");
        }
        List<String> unbounded = new ArrayList<>();
        for (StepSection section : content.sections()) {
            section.conclusion().ifPresent(conclusion -> {
                checked.addAll(conclusion.checked());
                open.addAll(conclusion.notChecked());
            });
            List<Expectation> expectations =
                    section.step().map(Step::expectations).orElse(List.of());
            if (!expectations.isEmpty()
                    && !(section.isSweep() && section.conclusion().isPresent())) {
                checked.add("In step '" + section.name() + "', "
                        + expectations.stream()
                                .map(expectation -> expectation.subject() + " was held to " + expectation.bounds())
                                .collect(joining("; "))
                        + ".");
            } else if (expectations.isEmpty()
                    && !section.isSweep()
                    && section.conclusion().stream()
                            .allMatch(one -> one.checked().isEmpty())) {
                unbounded.add("'" + section.name() + "'");
            }
        }
        if (!unbounded.isEmpty() && run.verdict() != Verdict.UNJUDGED) {
            open.add("No expectation was set for the figures of " + Words.names(unbounded) + ".");
        }
        long skipped =
                run.findings().stream().filter(VerdictScope::isSkippedCheck).count();
        if (skipped > 0) {
            open.add("Some of doctor's checks did not apply or could not run.");
        }
        return new VerdictScope(
                checked.stream().distinct().toList(), open.stream().distinct().toList());
    }

    /** Why doctor left checks out, a sentence for each reason. */
    public static List<String> skippedChecks(Run run) {
        return run.findings().stream()
                .filter(VerdictScope::isSkippedCheck)
                .map(finding -> Words.place(finding) + ": " + finding.message())
                .toList();
    }

    static boolean isSkippedCheck(Finding finding) {
        return finding.code().equals(SKIPPED) && finding.severity() == Finding.Severity.INFO;
    }
}
