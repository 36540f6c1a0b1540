package dev.fabricbench.bench.report.terminal;

import dev.fabricbench.bench.report.content.ClosingSentence;
import dev.fabricbench.bench.report.content.EvidenceTables;
import dev.fabricbench.bench.report.content.FindingGroup;
import dev.fabricbench.bench.report.content.MatrixPanel;
import dev.fabricbench.bench.report.content.NextStep;
import dev.fabricbench.bench.report.content.ResultTables;
import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.report.content.VerdictScope;
import dev.fabricbench.bench.report.content.VerdictText;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.FindingText;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.TextStyle;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A run's summary, as lines to print. */
public final class TerminalReport {
    private static final int MOST_FINDINGS = 20;

    private final RunContent content;
    private final boolean colour;
    private final List<String> lines = new ArrayList<>();

    private TerminalReport(RunContent content, boolean colour) {
        this.content = content;
        this.colour = colour;
    }

    public static List<String> summary(Run run, Path folder, boolean colour) {
        return summary(RunContent.of(run, folder), colour);
    }

    /** The tables, the findings and the verdict. The end stays in view, so what matters most comes last. */
    public static List<String> summary(RunContent content, boolean colour) {
        TerminalReport report = new TerminalReport(content, colour);
        content.sections().forEach(report::section);
        report.findings();
        report.scope();
        report.verdict();
        return report.lines;
    }

    private void section(StepSection section) {
        lines.add("");
        lines.add(TextStyle.BOLD.write(section.name() + " (" + section.subtitle() + ")", colour));
        lines.addAll(TextTable.lines(ResultTables.headlines(section)));
        Stream.concat(EvidenceTables.lines(section).stream(), ResultTables.notes(section).stream())
                .forEach(note -> plain("  " + note));
        MatrixPanel.of(section).forEach(this::panel);
    }

    private void panel(MatrixPanel panel) {
        lines.add("");
        lines.add(TextStyle.BOLD.write(panel.title(), colour));
        lines.addAll(TextTable.lines(panel.table()));
        panel.notes().forEach(note -> plain("  " + note));
        panel.settings().forEach(line -> plain("    " + line));
    }

    private void findings() {
        List<FindingGroup> groups = FindingGroup.of(content.run().findings());
        if (groups.size() > MOST_FINDINGS) {
            lines.add("");
            plain("The report has " + Words.count(groups.size() - MOST_FINDINGS, "more finding") + ".");
        }
        groups.stream()
                .limit(MOST_FINDINGS)
                .sorted(Comparator.comparing(
                                (FindingGroup group) -> group.main().severity())
                        .reversed())
                .forEach(group -> {
                    Finding main = group.main();
                    lines.add("");
                    lines.addAll(FindingText.lines(
                            main.log() == null ? main : main.inLog(content.folder() + "/" + main.log()), colour));
                    group.evidenceLines().forEach(line -> plain("  Also: " + line));
                });
    }

    private void scope() {
        lines.add("");
        VerdictScope scope = VerdictScope.of(content);
        if (!scope.checked().isEmpty()) {
            plain("Checked: " + String.join(" ", scope.checked()));
        }
        if (!scope.notChecked().isEmpty()) {
            plain("Not checked: " + String.join(" ", scope.notChecked()));
        }
        plain("Report: " + content.folder().resolve("report.html"));
        Words.caveats(content.run()).forEach(this::plain);
    }

    /** A run that set out to compare paths, and found nothing wrong, has that comparison for its answer. */
    private void verdict() {
        Verdict verdict = content.run().verdict();
        lines.add(TextStyle.of(verdict).write(VerdictText.of(content).toString(), colour));
        for (ClosingSentence sentence : ClosingSentence.afterVerdict(content)) {
            lines.add(TextStyle.BOLD.write(sentence.claim() + ":", colour));
            plain("  " + sentence.basis() + ".");
        }
        for (NextStep next : NextStep.of(content)) {
            plain(next.purpose());
            next.commands().forEach(command -> plain("  " + command));
        }
    }

    private void plain(String line) {
        lines.add(Words.plain(line));
    }
}
