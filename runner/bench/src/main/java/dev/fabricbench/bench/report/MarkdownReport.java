package dev.fabricbench.bench.report;

import static dev.fabricbench.bench.report.markup.Markdown.escape;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.report.content.ClosingSentence;
import dev.fabricbench.bench.report.content.EvidenceTables;
import dev.fabricbench.bench.report.content.FindingGroup;
import dev.fabricbench.bench.report.content.MatrixPanel;
import dev.fabricbench.bench.report.content.NextStep;
import dev.fabricbench.bench.report.content.NodeTable;
import dev.fabricbench.bench.report.content.ResultTables;
import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.report.content.Table;
import dev.fabricbench.bench.report.content.VerdictScope;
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
    private static final int MOST_NODES = 32;

    private final List<String> blocks = new ArrayList<>();

    private MarkdownReport() {}

    static String of(RunContent content) {
        Run run = content.run();
        MarkdownReport report = new MarkdownReport();
        report.verdict(content);
        report.nodes(NodeTable.of(content));
        report.findings(FindingGroup.of(run.findings()));
        if (!run.judgements().isEmpty()) {
            report.blocks.add("## Expectations");
            report.table("Step", EvidenceTables.judgements(run.judgements()));
        }
        content.sections().forEach(report::chapter);
        Optional.ofNullable(run.invocation()).ifPresent(report::repeat);
        return String.join("\n\n", report.blocks) + "\n";
    }

    private void verdict(RunContent content) {
        Run run = content.run();
        VerdictText conclusion = VerdictText.of(content);
        blocks.add("# fabricbench"
                + (run.invocation() == null
                        ? ""
                        : ": " + escape(run.invocation().title())));
        blocks.add("**" + conclusion.title() + ".** " + escape(conclusion.reason()));
        ClosingSentence.afterVerdict(content)
                .forEach(takeaway ->
                        blocks.add("**" + escape(takeaway.claim()) + ":** " + escape(takeaway.basis()) + "."));
        for (NextStep next : NextStep.of(content)) {
            blocks.add(escape(next.purpose()));
            blocks.add(next.commands().stream()
                    .map(command -> "    " + Words.plain(command))
                    .collect(joining("\n")));
        }
        Words.caveats(run).forEach(caveat -> blocks.add("> " + escape(caveat)));
        VerdictScope scope = VerdictScope.of(content);
        sentences("Checked", scope.checked());
        sentences("Not checked", scope.notChecked());
    }

    private void sentences(String heading, List<String> sentences) {
        if (!sentences.isEmpty()) {
            blocks.add("**" + heading + ":** " + escape(String.join(" ", sentences)));
        }
    }

    private void nodes(Table table) {
        if (table.rows().isEmpty()) {
            return;
        }
        blocks.add("## Nodes");
        blocks.add(Markdown.table(
                table.columns().stream().map(Table.Column::heading).toList(),
                table.rows().stream().limit(MOST_NODES).map(Table.Row::cells).toList()));
        if (table.rows().size() > MOST_NODES) {
            blocks.add("report.html has " + Words.count(table.rows().size() - MOST_NODES, "more node") + ".");
        }
    }

    private void findings(List<FindingGroup> findings) {
        if (findings.isEmpty()) {
            return;
        }
        blocks.add("## Findings");
        blocks.add(
                findings.stream().limit(MOST_FINDINGS).map(MarkdownReport::item).collect(joining("\n")));
        if (findings.size() > MOST_FINDINGS) {
            blocks.add("run.json has " + Words.count(findings.size() - MOST_FINDINGS, "more finding") + ".");
        }
    }

    private static String item(FindingGroup group) {
        Finding finding = group.main();
        return "- **" + escape((finding.severity().label() + " " + finding.code() + " " + Words.place(finding)).strip())
                + ":** "
                + escape(finding.message()
                        + finding.difference().map(text -> " " + text).orElse("") + " " + finding.fix()
                        + (finding.log() == null ? "" : " Log: " + finding.log()))
                + group.evidenceLines().stream()
                        .map(line -> "\n  - " + escape(line))
                        .collect(joining());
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
        MatrixPanel.of(chapter).forEach(this::panel);
    }

    private void panel(MatrixPanel panel) {
        blocks.add("### " + escape(panel.title()));
        Table table = panel.table();
        if (panel.curves().isEmpty()) {
            blocks.add(Markdown.table(
                    table.columns().stream().map(Table.Column::heading).toList(),
                    table.rows().stream().map(Table.Row::cells).toList()));
        } else {
            table("Path", table);
        }
        panel.notes().forEach(note -> blocks.add(escape(note)));
        if (!panel.settings().isEmpty()) {
            blocks.add(panel.settings().stream()
                    .map(line -> "    " + Words.plain(line))
                    .collect(joining("\n")));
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
