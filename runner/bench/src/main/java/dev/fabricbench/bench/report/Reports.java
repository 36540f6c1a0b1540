package dev.fabricbench.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.report.html.HtmlReport;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.store.AtomicFile;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Writes the files that derive from a run's results. */
public final class Reports {
    private static final List<Report> ALL = List.of(
            new Report("report.html", whole(HtmlReport::of)),
            new Report("summary.md", whole(MarkdownReport::of)),
            new Report("results.csv", CsvReport::write),
            new Report("junit.xml", whole(JUnitReport::of)),
            new Report("metrics.prom", whole(PrometheusReport::of)));

    private interface Format {
        void write(RunContent content, Writer output) throws IOException;
    }

    private record Report(String file, Format format) {}

    private Reports() {}

    /** Whether writing would replace a file. */
    public static boolean anyIn(Path folder) {
        return ALL.stream().anyMatch(report -> Files.exists(folder.resolve(report.file())));
    }

    public static void write(Path folder, Run run) {
        write(RunContent.of(run, folder));
    }

    public static void write(RunContent content) {
        ALL.forEach(report -> AtomicFile.replace(content.folder().resolve(report.file()), stream -> {
            Writer output = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
            report.format().write(content, output);
            output.flush();
        }));
    }

    /** For a report that shows only so many rows of anything, and is therefore small enough to build in memory. */
    private static Format whole(Function<RunContent, String> text) {
        return (content, output) -> output.write(text.apply(content));
    }
}
