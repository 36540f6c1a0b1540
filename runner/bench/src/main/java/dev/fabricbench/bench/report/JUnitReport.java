package dev.fabricbench.bench.report;

import static dev.fabricbench.bench.report.markup.Element.tag;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.report.content.VerdictText;
import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.ExpectationResult;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Labelled;
import dev.fabricbench.bench.results.LaunchTally;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** junit.xml: a suite for each step, in which whatever keeps the run from being accepted is not a pass. */
final class JUnitReport {
    /** The element that a case holds, by JUnit's names. */
    private enum Outcome implements Labelled {
        PASSED,
        FAILURE,
        ERROR,
        SKIPPED
    }

    private record Case(String name, Outcome outcome, String message, double seconds) {
        Element element(String suite) {
            Element element =
                    tag("testcase").with("classname", suite).with("name", name).with("time", seconds);
            return element.add(
                    outcome == Outcome.PASSED
                            ? tag("system-out", message)
                            : tag(outcome.label(), message).with("message", message));
        }
    }

    private JUnitReport() {}

    static String of(RunContent content) {
        Run run = content.run();
        List<Element> suites = new ArrayList<>();
        List<Case> all = new ArrayList<>(overall(content));
        suites.add(suite("run", all));
        for (StepSection chapter : content.sections()) {
            List<Case> cases = Stream.concat(
                            chapter.tallies().stream().map(JUnitReport::launches),
                            run.judgements().stream()
                                    .filter(judgement -> judgement.step().equals(chapter.name()))
                                    .map(JUnitReport::expectation))
                    .toList();
            suites.add(suite(chapter.name(), cases));
            all.addAll(cases);
        }
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                + counted(tag("testsuites").with("name", "fabricbench"), all).add(suites.stream()) + "\n";
    }

    private static List<Case> overall(RunContent content) {
        Run run = content.run();
        List<Case> cases = new ArrayList<>();
        cases.add(new Case(
                "verdict", outcome(run.verdict()), VerdictText.of(content).toString(), 0));
        if (!run.complete()) {
            cases.add(new Case("complete", Outcome.ERROR, Words.INCOMPLETE, 0));
        }
        run.observations().stream()
                .filter(Finding::isError)
                .map(finding -> new Case(
                        (finding.code() + " " + Words.place(finding)).strip(),
                        Outcome.FAILURE,
                        finding.message() + " " + finding.fix(),
                        0))
                .forEach(cases::add);
        return cases;
    }

    private static Case launches(LaunchTally tally) {
        String name = tally.path() + " launches";
        LaunchTally.Example weakest = tally.weakest();
        LaunchTally.Example failure = tally.failure();
        if (weakest != null && tally.proof() == Proof.CONTRADICTED) {
            return new Case(name, Outcome.FAILURE, weakest.text() + ". Log: " + weakest.log(), tally.seconds());
        }
        if (failure != null) {
            String why = (tally.failed() + " of " + tally.launches() + " failed. " + failure.text()).strip();
            return new Case(name, Outcome.ERROR, why + " Log: " + failure.log(), tally.seconds());
        }
        return weakest == null
                ? new Case(name, Outcome.SKIPPED, "No launch came to its end.", tally.seconds())
                : new Case(name, Outcome.PASSED, weakest.text(), tally.seconds());
    }

    private static Case expectation(ExpectationResult judgement) {
        return new Case(
                (judgement.subject() + " " + judgement.expected() + " " + Words.names(judgement.hosts())).strip(),
                judgement.unmatched() ? Outcome.ERROR : outcome(judgement.verdict()),
                judgement.sentence(),
                0);
    }

    private static Outcome outcome(Verdict verdict) {
        return switch (verdict) {
            case ACCEPT, UNJUDGED -> Outcome.PASSED;
            case INCONCLUSIVE -> Outcome.SKIPPED;
            case REJECT -> Outcome.FAILURE;
        };
    }

    private static Element suite(String name, List<Case> cases) {
        return counted(tag("testsuite").with("name", name), cases)
                .add(cases.stream().map(one -> one.element(name)));
    }

    private static Element counted(Element suite, List<Case> cases) {
        Map<Outcome, Long> counts = cases.stream().collect(groupingBy(Case::outcome, counting()));
        return suite.with("tests", cases.size())
                .with("failures", counts.getOrDefault(Outcome.FAILURE, 0L).toString())
                .with("errors", counts.getOrDefault(Outcome.ERROR, 0L).toString())
                .with("skipped", counts.getOrDefault(Outcome.SKIPPED, 0L).toString())
                .with("time", cases.stream().mapToDouble(Case::seconds).sum());
    }
}
