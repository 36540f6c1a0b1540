package dev.fabricbench.bench.results;

import java.util.ArrayList;
import java.util.List;

/** A finding in lines of plain text: what is wrong and where, the lines that show it, and what to do. */
public final class FindingText {
    private FindingText() {}

    public static List<String> lines(Finding finding, boolean colour) {
        List<String> lines = new ArrayList<>(List.of(headline(finding, colour)));
        finding.difference().ifPresent(difference -> lines.add(Words.plain("  " + difference)));
        finding.lines().forEach(line -> lines.add(Words.plain("  | " + line)));
        lines.add(Words.plain("  " + finding.fix() + (finding.log() == null ? "" : " Log: " + finding.log())));
        return lines;
    }

    /** {@code FAIL node3 ib0: Slow with all partners. [node-slow]}. */
    public static String headline(Finding finding, boolean colour) {
        String place = Words.place(finding);
        return label(finding.severity(), colour) + " "
                + Words.plain((place.isEmpty() ? "" : place + ": ") + finding.message() + " [" + finding.code() + "]");
    }

    private static String label(Finding.Severity severity, boolean colour) {
        return switch (severity) {
            case ERROR -> TextStyle.RED.write("FAIL", colour);
            case WARNING -> TextStyle.YELLOW.write("WARN", colour);
            case INFO -> TextStyle.PLAIN.write("NOTE", colour);
        };
    }
}
