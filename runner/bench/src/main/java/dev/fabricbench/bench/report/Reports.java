package dev.fabricbench.bench.report;

import dev.fabricbench.bench.report.html.HtmlReport;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.store.AtomicFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Writes the files that derive from run.json. */
public final class Reports {
    private static final List<Report> ALL = List.of(
            new Report("report.html", HtmlReport::of),
            new Report("summary.md", MarkdownReport::of),
            new Report("results.csv", CsvReport::of),
            new Report("junit.xml", JUnitReport::of));

    private record Report(String file, Function<Run, String> text) {}

    private Reports() {}

    /** Whether writing would replace a file. */
    public static boolean anyIn(Path folder) {
        return ALL.stream().anyMatch(report -> Files.exists(folder.resolve(report.file())));
    }

    public static void write(Path folder, Run run) {
        ALL.forEach(report ->
                AtomicFile.replace(folder.resolve(report.file()), report.text().apply(run)));
    }
}
