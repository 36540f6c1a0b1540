package dev.fabricbench.bench.report.terminal;

import dev.fabricbench.bench.report.content.Chapter;
import dev.fabricbench.bench.report.content.Conclusion;
import dev.fabricbench.bench.report.content.EvidenceTables;
import dev.fabricbench.bench.report.content.ResultTables;
import dev.fabricbench.bench.report.content.Takeaway;
import dev.fabricbench.bench.report.content.Words;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A run's summary and single findings, as lines to print. */
public final class Terminal {
    private static final int MOST_FINDINGS = 20;

    private Terminal() {}

    /** The tables, the findings and the verdict, ending on the comparison. */
    public static List<String> summary(Run run, Path folder, boolean colour) {
        List<String> lines = new ArrayList<>();
        for (Chapter chapter : Chapter.of(run)) {
            lines.add("");
            lines.add(Ink.BOLD.write(chapter.name() + " (" + chapter.subtitle() + ")", colour));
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
        lines.add(Ink.of(run.verdict()).write(Conclusion.of(run).toString(), colour));
        for (Takeaway takeaway : Takeaway.of(run)) {
            lines.add(Ink.BOLD.write(takeaway.claim() + ":", colour));
            lines.add(Words.plain("  " + takeaway.basis() + "."));
        }
        return lines;
    }

    /** What is wrong and where, the lines that show it, and what to do. */
    public static List<String> finding(Finding finding, boolean colour) {
        String place = Words.place(finding);
        List<String> lines = new ArrayList<>();
        lines.add(label(finding.severity(), colour) + " "
                + Words.plain((place.isEmpty() ? "" : place + ": ") + finding.message() + " [" + finding.code() + "]"));
        finding.difference().ifPresent(difference -> lines.add(Words.plain("  " + difference)));
        finding.lines().forEach(line -> lines.add(Words.plain("  | " + line)));
        lines.add(Words.plain("  " + finding.fix() + (finding.log() == null ? "" : " Log: " + finding.log())));
        return lines;
    }

    private static String label(Finding.Severity severity, boolean colour) {
        return switch (severity) {
            case ERROR -> Ink.RED.write("FAIL", colour);
            case WARNING -> Ink.YELLOW.write("WARN", colour);
            case INFO -> Ink.PLAIN.write("NOTE", colour);
        };
    }
}
