package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.report.content.ClosingSentence;
import dev.fabricbench.bench.report.content.EvidenceTables;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.report.content.VerdictText;
import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The page, from the verdict down to the command that repeats the run. */
public final class HtmlReport {
    private static final int MOST_FINDINGS = 100;
    private static final int MOST_JUDGEMENTS = 100;
    private static final String METHOD = "Each value is the median of whole launches, and each interval holds the true "
            + "value with 95% confidence. A speedup above 1 means better. A path is proven when its counters carried "
            + "the payload, no other path's did, and the library's log does not disagree. Gb/s is 10\u2079 bits a second.";

    private HtmlReport() {}

    public static String of(Run run) {
        String title =
                run.invocation() == null ? "Benchmark run" : run.invocation().title();
        Element head = tag("head")
                .add(
                        tag("meta").with("charset", "utf-8"),
                        tag("meta").with("name", "viewport").with("content", "width=device-width, initial-scale=1"),
                        tag("meta")
                                .with("http-equiv", "Content-Security-Policy")
                                .with("content", "default-src 'none'; style-src 'unsafe-inline'"),
                        tag("title", VerdictText.of(run).title() + ": " + title + " (fabricbench)"),
                        tag("style").verbatim(styleSheet()));
        Element body = tag("body").add(header(run, title), main(run), tag("footer", METHOD));
        return "<!DOCTYPE html>\n" + tag("html").with("lang", "en").add(head, body) + "\n";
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

    private static Element main(Run run) {
        List<StepSection> chapters = StepSection.of(run);
        Legend legend = Legend.of(run);
        Element main = tag("main").add(verdict(run));
        if (!run.findings().isEmpty()) {
            main.add(section("Findings")
                    .add(run.findings().stream().limit(MOST_FINDINGS).map(HtmlReport::finding))
                    .add(HtmlBlocks.more(run.findings().size() - MOST_FINDINGS, "finding")));
        }
        if (!run.judgements().isEmpty()) {
            main.add(section("Expectations")
                    .add(HtmlBlocks.table(EvidenceTables.judgements(run.judgements()), MOST_JUDGEMENTS)));
        }
        SpeedupChart.of(chapters, legend)
                .ifPresent(chart -> main.add(section("Speedups").add(chart)));
        chapters.forEach(chapter -> main.add(new StepHtml(run, chapter, legend).element()));
        if (!run.nodes().isEmpty()) {
            main.add(section("Nodes")
                    .add(
                            HtmlBlocks.table(EvidenceTables.nodes(run.nodes())),
                            HtmlBlocks.table(EvidenceTables.versions(run.nodes()))));
        }
        Optional.ofNullable(run.invocation())
                .ifPresent(invocation -> main.add(section("Repeat this run")
                        .add(
                                tag("pre", invocation.command()),
                                tag("p", "Version: " + invocation.version()).styled("quiet"))));
        return main;
    }

    private static Element verdict(Run run) {
        VerdictText conclusion = VerdictText.of(run);
        String sign =
                switch (run.verdict()) {
                    case ACCEPT -> "\u2713";
                    case REJECT -> "\u2715";
                    case INCONCLUSIVE -> "?";
                    case UNJUDGED -> "\u2013";
                };
        return tag("section")
                .with("id", "verdict")
                .styled(run.verdict().label())
                .add(tag("h2")
                        .add(tag("span", sign).styled("sign").with("aria-hidden", "true"))
                        .text(conclusion.title()))
                .add(tag("p", conclusion.reason()))
                .add(ClosingSentence.of(run).stream()
                        .map(takeaway -> tag("p").styled("takeaway")
                                .add(tag("strong", takeaway.claim() + ":"))
                                .text(takeaway.basis() + ".")))
                .add(Words.caveats(run).stream().map(caveat -> tag("p", caveat).styled("quiet")));
    }

    private static Element finding(Finding finding) {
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
        return card.add(tag("p", finding.fix() + (finding.log() == null ? "" : " Log: " + finding.log()))
                .styled("quiet"));
    }

    private static Element section(String heading) {
        return tag("section").add(tag("h2", heading));
    }

    private static String styleSheet() {
        try (InputStream sheet = requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
            return new String(sheet.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
