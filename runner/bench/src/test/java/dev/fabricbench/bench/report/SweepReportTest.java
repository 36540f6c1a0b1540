package dev.fabricbench.bench.report;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.report.content.NodeTable;
import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.report.html.HtmlReport;
import dev.fabricbench.bench.report.terminal.TerminalReport;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.MadeUpSweep;
import dev.fabricbench.bench.results.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepReportTest {
    @TempDir
    Path folder;

    @Test
    void aRejectedRunEndsOnWhoIsAtFaultAndWhatToDo() {
        MadeUpSweep sweep = new MadeUpSweep(folder, 4, 2);
        sweep.recorder()
                .diagnose(List.of(Finding.warning("link-rate-low", "Its link runs at 200 Gb/s.", "Check the cable.")
                        .onHosts(List.of("node2"))));
        Run run = sweep.allPairs(
                        (sender, receiver, rail, round) -> rail == 1 && (sender == 2 || receiver == 2) ? 190 : 390)
                .finish(MadeUpSweep.blame("node-slow", 2, 1));

        assertThat(terminal(run).replace(folder.toString(), "DIR").replaceAll("scontrol .*", "scontrol"))
                .isEqualTo("""

                Sweep (perftest on pairs of node0, node1, node2, node3)
                    Path  Rail    Pairs     Worst    Median      Best  Full link  Of link  Proof
                  ib_write_bw bandwidth at 8 MiB, 2 ranks
                    rdma  mlx5_0     12  390 Gb/s  390 Gb/s  390 Gb/s   400 Gb/s      98%  proven
                    rdma  mlx5_1     12  190 Gb/s  390 Gb/s  390 Gb/s   400 Gb/s      98%  proven
                  rdma proven: 8.4 GB on mlx5_0

                FAIL node2 mlx5_1: Slow with its partners. [node-slow]
                  Replace the node. Log: DIR/raw/0001.log
                  Also: Its link runs at 200 Gb/s. [link-rate-low]

                Checked: Doctor examined the nodes. The pairs were held to 90% of good pairs.
                Not checked: A rare fault could have been missed.
                Report: DIR/report.html
                Rejected. At fault: node2 mlx5_1 [node-slow]. 3 of 4 nodes are good.
                To drain node2 in Slurm:
                  scontrol
                After the repair, measure what was blamed again:
                  java -jar runner.jar acceptance -e 'recheck=DIR'""");
    }

    @Test
    void theTableByNodePutsTheWorstFirstAndKeepsItsPartnersClear() {
        Run run = new MadeUpSweep(folder, 3, 2)
                .allPairs((sender, receiver, rail, round) -> rail == 1 && sender == 2 ? 190 : 390)
                .finish(MadeUpSweep.blame("node-slow", 2, 1));

        assertThat(NodeTable.of(RunContent.of(run, folder)).rows())
                .map(row -> String.join("|", row.cells()))
                .containsExactly(
                        "node2|at fault|mlx5_1|190 Gb/s|390 Gb/s|190 Gb/s|node-slow",
                        "node0|good|mlx5_0|390 Gb/s|390 Gb/s|390 Gb/s|",
                        "node1|good|mlx5_0|390 Gb/s|390 Gb/s|390 Gb/s|");
    }

    @Test
    void checksThatDidNotApplyAreFoldedAwayAndAreNoFindings() {
        MadeUpSweep sweep = new MadeUpSweep(folder, 3, 1);
        sweep.recorder()
                .diagnose(List.of(new Finding("check-skipped", Finding.Severity.INFO, "There is no GPU.", "")
                        .onHosts(List.of("node1"))));
        Run run = sweep.allPairs((sender, receiver, rail, round) -> 390).finish();

        assertThat(HtmlReport.of(RunContent.of(run, folder)))
                .containsSubsequence("<details>", "node1: There is no GPU.", "</details>")
                .doesNotContain("check-skipped");
    }

    @Test
    void anAcceptedSweepClaimsNoExpectationThatWasNotSet() {
        Run run = new MadeUpSweep(folder, 3, 1)
                .allPairs((sender, receiver, rail, round) -> 390)
                .finish();

        assertThat(terminal(run))
                .doesNotContain("expectation holds")
                .endsWith("No expectation was set. 3 of 3 nodes are good.");
    }

    @Test
    void aFaultOfTheFabricBlamesNoNode() {
        Run run = new MadeUpSweep(folder, 3, 1)
                .allPairs((sender, receiver, rail, round) -> 100)
                .finish(MadeUpSweep.blame("fabric-slow", 0, 0));

        assertThat(terminal(run))
                .contains("At fault, with no node to blame: mlx5_0 [fabric-slow].")
                .doesNotContain("drain");
    }

    @Test
    void theVerdictNamesASlowSwitch() {
        Run run = new MadeUpSweep(folder, 3, 1)
                .allPairs((sender, receiver, rail, round) -> 100)
                .finish(Finding.error("switch-slow", "Pairs through leaf.7 are slow. They are good within it.", ""));

        assertThat(terminal(run)).contains("with no node to blame: Pairs through leaf.7 are slow [switch-slow].");
    }

    @Test
    void aLargeClusterIsShownByNodeAndBySwitch() {
        Map<String, String> switches =
                IntStream.range(0, 160).boxed().collect(toMap(MadeUpSweep::host, node -> "leaf" + node % 5));
        Reports.write(
                folder,
                new MadeUpSweep(folder, 160, 1)
                        .rounds(4, (sender, receiver, rail, round) -> sender == 7 ? 100 : 390)
                        .finish(switches, MadeUpSweep.blame("node-slow", 7, 0)));

        // Node 7 is the second on the third switch.
        assertThat(folder.resolve("report.html"))
                .content()
                .containsSubsequence(
                        "by node",
                        "<path class=\"shade-worst\" d=\"M1 2h.93v.93h-.93z\">",
                        "between switches",
                        "640 launches");
    }

    @Test
    void theFailedLaunchesOfABlamedNodeAreNoFindingOfTheirOwn() {
        Run run = new MadeUpSweep(folder, 4, 1)
                .allPairs((sender, receiver, rail, round) -> sender == 2 || receiver == 2 ? 0 : 390)
                .finish(MadeUpSweep.blame("node-dead", 2, 0));

        assertThat(run.findings()).extracting(Finding::code).containsExactly("node-dead");
        assertThat(terminal(run)).contains("6 of 12 launches failed.");
    }

    private String terminal(Run run) {
        return String.join("\n", TerminalReport.summary(run, folder, false));
    }
}
