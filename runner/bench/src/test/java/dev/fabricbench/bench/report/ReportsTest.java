package dev.fabricbench.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.report.content.ClosingSentence;
import dev.fabricbench.bench.report.content.ResultTables;
import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.report.terminal.TerminalReport;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Sample;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class ReportsTest {
    @TempDir
    Path folder;

    @Test
    void theTerminalEndsOnTheComparisonWithBothValues() {
        Run run = new MadeUpRun(folder)
                .step("Large", "path: rdma, metric: bandwidth, at_least: 380 Gb/s")
                .bandwidths("rdma", 384, 384, 384, 384, 396, 384)
                .bandwidths("tcp", 32, 32, 32, 32, 33, 32)
                .finish();

        assertThat(String.join("\n", TerminalReport.summary(run, Path.of("results/1"), false)))
                .isEqualTo("""

                Large (imb on node1, node2)
                    Path     Median  95% interval  n  Of link               Speedup  Proof
                  PingPong bandwidth at 256 MiB, 2 ranks
                    rdma   384 Gb/s    384 to 396  6      96%  12.0x (12.0 to 12.0)  proven
                    tcp   32.0 Gb/s  32.0 to 33.0  6                                 proven
                  rdma proven: 8.1 GB on mlx5_ib0; negotiated rc_mlx5/mlx5_ib0
                  tcp proven: 8.1 GB on eth0; negotiated tcp/eth0

                Checked: In step 'Large', rdma bandwidth was held to at least 380 Gb/s.
                Report: results/1/report.html
                Accepted. The expectation holds on a proven path.
                rdma moved data 12.0x as fast as tcp (95% interval 12.0 to 12.0):
                  384 Gb/s against 32.0 Gb/s in PingPong bandwidth at 256 MiB, medians of 6 launches each, both paths proven.""");
    }

    @Test
    void theTerminalSaysWhatIsNotKnown() {
        Run run = new MadeUpRun(folder)
                .step("Large")
                .bandwidths("rdma", Proof.UNKNOWN, 384, 384)
                .bandwidths("tcp", 32)
                .finish(false);

        assertThat(String.join("\n", TerminalReport.summary(run, folder, false)))
                .contains(
                        "stopped early",
                        "(no interval under 6 launches)",
                        "medians of 2 and 1 launches, rdma not proven");
    }

    @Test
    void aSweepThatWasCutShortClearsNobody() {
        Run run = new MadeUpRun(folder)
                .step("Pairs", "imb", MadeUpRun.PAIR, true)
                .bandwidths("rdma", 100)
                .finish(false);

        assertThat(String.join("\n", TerminalReport.summary(run, folder, false)))
                .containsSubsequence("Inconclusive", "clears nobody");
    }

    @Test
    void aContradictedPathIsNeverTheClosingClaim() {
        Run run = new MadeUpRun(folder)
                .step("Large")
                .bandwidths("rdma", Proof.CONTRADICTED, 33)
                .bandwidths("tcp", 32)
                .finish();

        assertThat(ClosingSentence.of(RunContent.of(run, folder)))
                .extracting(ClosingSentence::claim)
                .containsExactly("tcp moved data at 32.0 Gb/s");
    }

    @Test
    void noControlCharacterFromANodeReachesTheTerminal() {
        assertThat(TerminalReport.summary(ExampleRuns.hostile(folder), folder, false))
                .noneMatch(Pattern.compile("\\p{Cntrl}").asPredicate());
    }

    @Test
    void theCsvHasEveryMeasurementInStoredUnits() throws IOException {
        Run run = ExampleRuns.wireToQuery(folder);

        List<CSVRecord> rows = csv(run);

        assertThat(rows)
                .map(row -> Double.valueOf(row.get("median")))
                .isEqualTo(run.measurements().stream().map(Measurement::median).toList());
        assertThat(rows).filteredOn(row -> row.get("baseline").equals("tcp")).hasSameSizeAs(run.comparisons());
    }

    @Test
    void theCsvEndsOnTheRunsTimeIdAndCluster() throws IOException {
        Run run = ExampleRuns.wireToQuery(folder);

        assertThat(csv(run).get(0).toList())
                .endsWith("2026-03-04T10:15:00Z", run.id(), "azure-eastus-Standard_HB176-24rs_v4");
    }

    @Test
    void everyReportTellsRowsApartByTheirParameters() throws IOException {
        MadeUpRun made = new MadeUpRun(folder).step("Matrix", "path: rdma, metric: bandwidth, at_least: 1 Gb/s");
        made.with(Map.of("THRESH", "8192")).bandwidths("rdma", 100, 100, 100).bandwidths("tcp", 50, 50, 50);
        made.with(Map.of("THRESH", "65536")).bandwidths("rdma", 300, 300, 300).bandwidths("tcp", 60, 60, 60);
        Run run = made.finish();

        assertThat(csv(run))
                .map(row -> row.get("parameters") + " " + row.get("speedup"))
                .containsExactly("THRESH=8192 2", "THRESH=65536 5", "THRESH=8192 ", "THRESH=65536 ");
        for (String file : List.of("report.html", "summary.md", "junit.xml", "metrics.prom")) {
            assertThat(folder.resolve(file)).content().contains("THRESH=8192", "THRESH=65536");
        }
        assertThat(String.join("\n", TerminalReport.summary(run, folder, false)))
                .contains("tcp THRESH=8192", "rdma THRESH=65536 (the best median) moved data 5.00x as fast as tcp");
    }

    @Test
    void twoRowsNeverHaveTheSameLabel() {
        Sample sample = MadeUpRun.sample("Allreduce", 8L, Metric.LATENCY, 1e-5);
        Run run = new MadeUpRun(folder)
                .step("Halves")
                .launch("rdma", List.of("a", "b"), Proof.PROVEN, List.of(sample))
                .retesting()
                .launch("rdma", List.of("a", "b"), Proof.PROVEN, List.of(sample))
                .launch("rdma", List.of("c", "d"), Proof.PROVEN, List.of(sample))
                .finish();

        assertThat(ResultTables.headlines(StepSection.of(run).get(0)).rows())
                .map(row -> row.cells().get(0))
                .containsExactly("rdma", "rdma again on a, b", "rdma again on c, d");
    }

    @Test
    void aSpreadsheetIsGivenNoFormula() throws IOException {
        assertThat(csv(ExampleRuns.hostile(folder)).get(0).get("step")).isEqualTo("'" + ExampleRuns.HOSTILE);
    }

    @Test
    void markdownKeepsTextOutOfItsSyntax() {
        String summary = MarkdownReport.of(RunContent.of(ExampleRuns.hostile(folder), folder));
        List<String> prose =
                summary.lines().filter(line -> !line.startsWith("    ")).toList();

        assertThat(prose)
                .noneMatch(line -> line.contains("<script")
                        || line.contains("[x](y)")
                        || line.contains("a|b")
                        || line.contains("\u0001"));
        assertThat(summary).contains("&lt;script&gt;", "\"a\\|b\" \\[x\\](y) &amp;amp;", "**Rejected.**");
    }

    @Test
    void junitPassesAnAcceptedRun() throws Exception {
        assertThat(junit(
                        ExampleRuns.wireToQuery(folder),
                        "concat(/*/@tests, ' ', count(//testcase), ' ', count(//failure|//error|//skipped))"))
                .isEqualTo("10 10 0");
    }

    @Test
    void junitIsWellFormedAndCountsWhatWentWrong() throws Exception {
        Run run = ExampleRuns.hostile(folder);

        assertThat(junit(run, "concat(/*/@failures, ' ', count(//failure), ' ', /*/@errors, ' ', count(//error))"))
                .isEqualTo("3 3 2 2");
        assertThat(junit(run, "//testcase[@name='tcp launches']/error"))
                .contains("<script>", "n\u00e4chste", "raw/tcp-1.log");
    }

    private List<CSVRecord> csv(Run run) throws IOException {
        Reports.write(folder, run);
        return CSVParser.parse(
                        Files.readString(folder.resolve("results.csv")),
                        CSVFormat.RFC4180.builder().setHeader().get())
                .getRecords();
    }

    private String junit(Run run, String expression) throws Exception {
        Document document = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(JUnitReport.of(RunContent.of(run, folder)))));
        return XPathFactory.newInstance().newXPath().evaluate(expression, document);
    }
}
