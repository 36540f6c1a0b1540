package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.html.HtmlPage.section;
import static dev.fabricbench.bench.report.markup.Element.tag;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.report.content.ClosingSentence;
import dev.fabricbench.bench.report.content.EvidenceTables;
import dev.fabricbench.bench.report.content.FindingGroup;
import dev.fabricbench.bench.report.content.NextStep;
import dev.fabricbench.bench.report.content.NodeTable;
import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.report.content.Table;
import dev.fabricbench.bench.report.content.VerdictScope;
import dev.fabricbench.bench.report.content.VerdictText;
import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.store.RunFile;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The page, from the verdict down to the command that repeats the run. */
public final class HtmlReport {
    private static final int MOST_FINDINGS = 100;
    private static final int MOST_JUDGEMENTS = 100;
    private static final int NODES_IN_VIEW = 16;
    private static final String METHOD = "Each value is the median of whole launches, and each interval holds the true "
            + "value with 95% confidence. A speedup above 1 means better. A path is proven when its counters carried "
            + "the payload, no other path's did, and the library's log does not disagree. Gb/s is 10\u2079 bits a second.";

    private HtmlReport() {}

    public static String of(RunContent content) {
        Run run = content.run();
        String title =
                run.invocation() == null ? "Benchmark run" : run.invocation().title();
        return HtmlPage.of(
                VerdictText.of(content).title() + ": " + title,
                header(run, title),
                main(content),
                tag("footer", METHOD));
    }

    private static Element header(Run run, String title) {
        Stream<String> sizes = run.nodes().stream()
                .map(HostRecord::size)
                .filter(Objects::nonNull)
                .distinct();
        String facts = Stream.of(
                        Stream.of("fabricbench"),
                        Stream.ofNullable(run.invocation()).map(invocation -> Words.time(invocation.started())),
                        Stream.of(Words.count(run.nodes().size(), "node"))
                                .filter(nodes -> !run.nodes().isEmpty()),
                        sizes)
                .flatMap(Function.identity())
                .collect(joining(" \u00b7 "));
        return tag("header").add(tag("h1", title), tag("p", facts).styled("quiet"));
    }

    private static Element main(RunContent content) {
        Run run = content.run();
        List<StepSection> chapters = content.sections();
        Legend legend = Legend.of(run);
        Element main = tag("main").add(verdict(content));
        Table nodes = NodeTable.of(content);
        if (!nodes.rows().isEmpty()) {
            main.add(section("Nodes").add(HtmlBlocks.foldedAfter(NODES_IN_VIEW, nodes, "node")));
        }
        List<FindingGroup> findings = FindingGroup.of(run.findings());
        if (!findings.isEmpty()) {
            main.add(section("Findings")
                    .add(findings.stream().limit(MOST_FINDINGS).map(HtmlReport::finding))
                    .add(HtmlBlocks.more(RunFile.NAME, findings.size() - MOST_FINDINGS, "finding")));
        }
        if (!run.judgements().isEmpty()) {
            main.add(section("Expectations")
                    .add(HtmlBlocks.table(EvidenceTables.judgements(run.judgements()), MOST_JUDGEMENTS)));
        }
        SpeedupChart.of(chapters, legend)
                .ifPresent(chart -> main.add(section("Speedups").add(chart)));
        Map<String, LaunchDigest> launches = LaunchDigest.of(content);
        chapters.forEach(chapter -> main.add(
                new StepHtml(content, chapter, requireNonNull(launches.get(chapter.name())), legend).element()));
        if (!run.nodes().isEmpty()) {
            main.add(section("Machines and versions")
                    .add(
                            HtmlBlocks.foldedAfter(NODES_IN_VIEW, EvidenceTables.nodes(run.nodes()), "node"),
                            HtmlBlocks.table(EvidenceTables.versions(run.nodes()))));
        }
        Optional.ofNullable(run.invocation())
                .ifPresent(invocation -> main.add(section("Repeat this run")
                        .add(
                                tag("pre", invocation.command()),
                                tag("p", "Version: " + invocation.version()).styled("quiet"))));
        return main;
    }

    private static Element verdict(RunContent content) {
        VerdictText text = VerdictText.of(content);
        VerdictScope scope = VerdictScope.of(content);
        return HtmlPage.verdict(content.run().verdict(), text.title())
                .add(tag("p", text.reason()))
                .add(ClosingSentence.afterVerdict(content).stream()
                        .map(takeaway -> tag("p").styled("takeaway")
                                .add(tag("strong", takeaway.claim() + ":"))
                                .text(takeaway.basis() + ".")))
                .add(NextStep.of(content).stream()
                        .flatMap(next ->
                                Stream.of(tag("p", next.purpose()), tag("pre", String.join("\n", next.commands())))))
                .add(sentences("Checked:", scope.checked()))
                .add(sentences("Not checked:", scope.notChecked()))
                .add(Stream.of(VerdictScope.skippedChecks(content.run()))
                        .filter(skipped -> !skipped.isEmpty())
                        .map(skipped -> HtmlBlocks.folded(
                                "The checks that doctor left out",
                                tag("ul").add(skipped.stream().map(line -> tag("li", line))))))
                .add(Words.caveats(content.run()).stream()
                        .map(caveat -> tag("p", caveat).styled("quiet")));
    }

    private static Stream<Element> sentences(String heading, List<String> sentences) {
        return sentences.isEmpty()
                ? Stream.empty()
                : Stream.of(tag("p").styled("quiet").add(tag("b", heading)).text(String.join(" ", sentences)));
    }

    private static Element finding(FindingGroup group) {
        Finding finding = group.main();
        Element card = tag("article")
                .styled(finding.severity().label())
                .add(tag("h3")
                        .add(tag("span", finding.severity().label()).styled("badge"), tag("code", finding.code()))
                        .text(Words.place(finding)))
                .add(tag(
                        "p",
                        finding.message()
                                + finding.difference()
                                        .map(difference -> " " + difference)
                                        .orElse("")));
        if (!finding.lines().isEmpty()) {
            card.add(tag("pre", String.join("\n", finding.lines())));
        }
        group.evidenceLines().forEach(line -> card.add(tag("p", "Also: " + line)));
        return card.add(tag("p", finding.fix() + (finding.log() == null ? "" : " Log: " + finding.log()))
                .styled("quiet"));
    }
}
