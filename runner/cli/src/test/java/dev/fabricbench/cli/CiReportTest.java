package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.report.Reports;
import dev.fabricbench.bench.results.FormatOneRuns;
import dev.fabricbench.bench.results.MadeUpRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code ci report}, night after night, each time on new nodes. */
class CiReportTest {
    @TempDir
    Path folder;

    private int nights;

    @Test
    void collectsABaselineOfFiveAndHoldsLaterRunsAgainstIt() throws IOException {
        for (double gigabits : new double[] {390, 391, 389, 390.5, 389.5}) {
            Cli early = report(night(gigabits, true));
            assertThat(early.exitCode()).as(early::out).isZero();
            assertThat(early.out()).contains("joins the baseline, which has " + nights + " of its 5");
        }
        assertThat(report(night(388, true)).exitCode()).isZero();

        Path slow = night(200, true);
        assertThat(report(slow).exitCode()).isEqualTo(10);

        assertThat(kept()).hasSize(5);
        assertThat(folder.resolve("job summary"))
                .content()
                .containsSubsequence(
                        Files.readString(slow.resolve("summary.md")).strip(),
                        "## Against the baseline",
                        "\n    Regression in rdma");
    }

    @Test
    void keepsNoRunThatFailedOrRegressedAndNoneTwice() {
        Path first = night(390, true);
        report(first);
        report(first);
        assertThat(report(night(390.2, false)).out()).contains("stays out of the baseline");
        assertThat(kept()).hasSize(1);

        report(night(391, true));
        report(night(389, true));
        assertThat(report(night(200, true)).exitCode()).isEqualTo(10);
        assertThat(report(night(390.3, false)).exitCode()).isEqualTo(11);
        assertThat(kept()).hasSize(3);
    }

    @Test
    void keepsEveryNightInTheHistoryAndShowsItInTheSummary() {
        for (double gigabits : new double[] {390, 391, 389, 390.5, 389.5, 390, 300}) {
            report(night(gigabits, true));
        }
        Path last = night(301, true);
        report(last);
        report(last);

        assertThat(folder.resolve("baseline/history.jsonl")).content().hasLineCount(8);
        assertThat(folder.resolve("job summary"))
                .content()
                .containsSubsequence("## History", "\n    Step in rdma PingPong bandwidth");
        assertThat(last.resolve("history.html")).content().contains("Worse than before");
    }

    @Test
    void aBaselineOfFormatOneIsComparedWithAndBeginsTheHistory() throws IOException {
        FormatOneRuns.copy("plain", folder.resolve("baseline"));

        Cli report = report(FormatOneRuns.copy("cut", folder));

        assertThat(report.out()).contains("Compared 2 figures with 1 old run on the same nodes", "stopped early");
        assertThat(folder.resolve("baseline/history.jsonl")).content().hasLineCount(2);
    }

    @Test
    void saysSoWhenThereIsNoReport() {
        Cli report = report(folder.resolve("nothing"));

        assertThat(report.exitCode()).isEqualTo(1);
        assertThat(report.err()).contains("there is no run.json");
        assertThat(folder.resolve("job summary")).content().contains("The run left no report.");
    }

    @Test
    void refusesOneRunAsTheBaseline() {
        Cli report = Cli.runWith(
                Map.of("GITHUB_STEP_SUMMARY", ""),
                List.of("ci", "report", night(390, true), "--baseline", night(391, true)));

        assertThat(report.exitCode()).isEqualTo(1);
        assertThat(report.err()).contains("must be a folder that holds runs' folders");
    }

    private Path night(double gigabits, boolean complete) {
        String name = "night-" + ++nights;
        Path results = folder.resolve(name);
        Reports.write(
                results,
                new MadeUpRun(results, "imb", nights)
                        .nodes(name, "6.8")
                        .step("Large messages")
                        .bandwidths("rdma", gigabits - 0.1, gigabits, gigabits + 0.1)
                        .finish(complete));
        return results;
    }

    private Cli report(Path results) {
        return Cli.runWith(
                Map.of("GITHUB_STEP_SUMMARY", folder.resolve("job summary").toString()),
                List.of("ci", "report", results, "--baseline", folder.resolve("baseline")));
    }

    private String[] kept() {
        return folder.resolve("baseline").toFile().list((parent, name) -> !name.equals("history.jsonl"));
    }
}
