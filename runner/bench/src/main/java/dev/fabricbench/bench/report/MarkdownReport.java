package dev.fabricbench.bench.report;

import static dev.fabricbench.bench.report.markup.Markdown.escape;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.report.content.ClosingSentence;
import dev.fabricbench.bench.report.content.EvidenceTables;
import dev.fabricbench.bench.report.content.ResultTables;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.report.content.Table;
import dev.fabricbench.bench.report.content.VerdictText;
import dev.fabricbench.bench.report.markup.Markdown;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** summary.md: the verdict and the headline figures, for a ticket or a CI job's page. */
final class MarkdownReport {
    private static final int MOST_FINDINGS = 50;

    private final List<String> blocks = new ArrayList<>();

    private MarkdownReport() {}

    static String of(Run run) {
        MarkdownReport report = new MarkdownReport();
        report.verdict(run);
        report.findings(run.findings());
        if (!run.judgements().isEmpty()) {
            report.blocks.add("## Expectations");
            report.table("Step", EvidenceTables.judgements(run.judgements()));
        }
        StepSection.of(run).forEach(report::chapter);
        Optional.ofNullable(run.invocation()).ifPresent(report::repeat);
        return String.join("\n\n", report.blocks) + "\n";
    }

    private void verdict(Run run) {
        VerdictText conclusion = VerdictText.of(run);
        blocks.add("# fabricbench"
                + (run.invocation() == null
                        ? ""
                        : ": " + escape(run.invocation().title())));
        blocks.add("**" + conclusion.title() + ".** " + escape(conclusion.reason()));
        ClosingSentence.of(run)
                .forEach(takeaway ->
                        blocks.add("**" + escape(takeaway.claim()) + ":** " + escape(takeaway.basis()) + "."));
        Words.caveats(run).forEach(caveat -> blocks.add("> " + caveat));
    }

    private void findings(List<Finding> findings) {
        if (findings.isEmpty()) {
            return;
        }
        blocks.add("## Findings");
        blocks.add(findings.stream()
                .limit(MOST_FINDINGS)
                .map(finding -> "- **"
                        + escape((finding.severity().label() + " " + finding.code() + " " + Words.place(finding))
                                .strip())
                        + ":** "
                        + escape(finding.message()
                                + finding.difference().map(text -> " " + text).orElse("") + " " + finding.fix()
                                + (finding.log() == null ? "" : " Log: " + finding.log())))
                .collect(joining("\n")));
        if (findings.size() > MOST_FINDINGS) {
            blocks.add("run.json has " + Words.count(findings.size() - MOST_FINDINGS, "more finding") + ".");
        }
    }

    private void chapter(StepSection chapter) {
        blocks.add("## " + escape(chapter.name() + " (" + chapter.subtitle() + ")"));
        table("Figure", ResultTables.headlines(chapter));
        List<String> notes = Stream.concat(EvidenceTables.lines(chapter).stream(), ResultTables.notes(chapter).stream())
                .map(note -> "- " + escape(note))
                .toList();
        if (!notes.isEmpty()) {
            blocks.add(String.join("\n", notes));
        }
    }

    private void repeat(Invocation invocation) {
        blocks.add("## Repeat this run");
        blocks.add(invocation
                .command()
                .lines()
                .map(line -> "    " + Words.plain(line))
                .collect(joining("\n")));
    }

    private void table(String groupHeading, Table table) {
        if (table.rows().isEmpty()) {
            return;
        }
        List<String> lines = new ArrayList<>();
        lines.add(row(groupHeading, table.columns().stream().map(Table.Column::heading)));
        lines.add(row("---", table.columns().stream().map(column -> column.numeric() ? "---:" : "---")));
        table.groups().forEach((group, rows) -> rows.forEach(row -> lines.add(row(group, row.cells().stream()))));
        blocks.add(String.join("\n", lines));
    }

    private static String row(String first, Stream<String> rest) {
        return Markdown.row(Stream.concat(Stream.of(first), rest).toList());
    }
}
