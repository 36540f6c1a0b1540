package dev.fabricbench.bench.report.terminal;

import dev.fabricbench.bench.report.content.ClosingSentence;
import dev.fabricbench.bench.report.content.EvidenceTables;
import dev.fabricbench.bench.report.content.ResultTables;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.report.content.VerdictText;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.FindingText;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.TextStyle;
import dev.fabricbench.bench.results.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A run's summary and single findings, as lines to print. */
public final class TerminalReport {
    private static final int MOST_FINDINGS = 20;

    private TerminalReport() {}

    /** The tables, the findings and the verdict, ending on the comparison. */
    public static List<String> summary(Run run, Path folder, boolean colour) {
        List<String> lines = new ArrayList<>();
        for (StepSection chapter : StepSection.of(run)) {
            lines.add("");
            lines.add(TextStyle.BOLD.write(chapter.name() + " (" + chapter.subtitle() + ")", colour));
            lines.addAll(TextTable.lines(ResultTables.headlines(chapter)));
            Stream.concat(EvidenceTables.lines(chapter).stream(), ResultTables.notes(chapter).stream())
                    .forEach(note -> lines.add("  " + Words.plain(note)));
        }
        for (Finding finding : run.findings().stream().limit(MOST_FINDINGS).toList()) {
            lines.add("");
            lines.addAll(
                    finding(finding.log() == null ? finding : finding.inLog(folder + "/" + finding.log()), colour));
        }
        if (run.findings().size() > MOST_FINDINGS) {
            lines.add("The report has " + Words.count(run.findings().size() - MOST_FINDINGS, "more finding") + ".");
        }
        lines.add("");
        lines.add(Words.plain("Report: " + folder.resolve("report.html")));
        lines.addAll(Words.caveats(run));
        lines.add(TextStyle.of(run.verdict()).write(VerdictText.of(run).toString(), colour));
        for (ClosingSentence takeaway : ClosingSentence.of(run)) {
            lines.add(TextStyle.BOLD.write(takeaway.claim() + ":", colour));
            lines.add(Words.plain("  " + takeaway.basis() + "."));
        }
        return lines;
    }

    /** What is wrong and where, the lines that show it, and what to do. */
    public static List<String> finding(Finding finding, boolean colour) {
        return FindingText.lines(finding, colour);
    }
}
