package dev.fabricbench.bench.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.MadeUpSweep;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Sample;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the cells of the heat maps and of the timeline stand for. */
class HeatMapTest {
    @TempDir
    Path folder;

    @Test
    void slowPairsStandOutEvenWhereTheyAreTheMajority() {
        Run run = new MadeUpRun(folder)
                .step("Pairs", "imb", List.of("a", "b", "c"), true)
                .launch("rdma", List.of("a", "b"), Proof.PROVEN, at(400))
                .launch("rdma", List.of("a", "c"), Proof.PROVEN, at(200))
                .launch("rdma", List.of("b", "c"), Proof.PROVEN, at(200))
                .finish();

        assertThat(shades(run, 0))
                .as("a tool that measures both directions at once fills both halves")
                .hasSize(6)
                .contains(
                        entry(List.of("b", "a"), Shade.FINE),
                        entry(List.of("a", "c"), Shade.SLOW),
                        entry(List.of("c", "b"), Shade.SLOW));
    }

    @Test
    void aGoodRetestHidesNeitherADipNorAFailure() {
        Run run = new MadeUpSweep(folder, 4, 1)
                .allPairs((sender, receiver, rail, round) -> sender != 0 ? 390 : receiver == 1 ? 100 : 0)
                .retest(0, 1, 0, 390)
                .retest(0, 2, 0, 390)
                .finish();

        assertThat(shades(run, 0))
                .contains(
                        entry(pair(0, 1), Shade.MIXED),
                        entry(pair(0, 2), Shade.MIXED),
                        entry(pair(0, 3), Shade.FAILED),
                        entry(pair(1, 0), Shade.FINE));
    }

    @Test
    void eachRailHasItsOwnMapAndIsHeldAgainstTheGoodOnes() {
        Run run = new MadeUpSweep(folder, 3, 2)
                .allPairs((sender, receiver, rail, round) -> rail == 0 ? 390 : 100)
                .finish();

        assertThat(shades(run, 0).values()).containsOnly(Shade.FINE);
        assertThat(shades(run, 1).values()).containsOnly(Shade.WORST);
        assertThat(page(run)).containsSubsequence("rdma mlx5_0: ib_write_bw", "rdma mlx5_1: ib_write_bw");
    }

    @Test
    void nodesAreInTheOrderOfTheirSwitches() {
        Run run = new MadeUpSweep(folder, 4, 1)
                .allPairs((sender, receiver, rail, round) -> 390)
                .finish(Map.of("node0", "leaf-a", "node1", "leaf-b", "node2", "leaf-a", "node3", "leaf-b"));

        assertThat(names(page(run), "between pairs")).startsWith("node0", "node2", "node1", "node3");
    }

    @Test
    void anIntermittentNodeIsCalledSoAndItsPartnersStayClear() {
        Run run = new MadeUpSweep(folder, 4, 1)
                .rounds(300, (sender, receiver, rail, round) -> sender == 2 && round > 200 && round <= 220 ? 100 : 390)
                .finish(MadeUpSweep.blame("node-intermittent", 2, 0));

        String page = page(run);
        assertThat(page).contains("node2 is intermittent: 20 of its 600 launches", "worst launch in 4 rounds");
        // Rounds 201 to 220 are five columns of four rounds each, from the 50th, in the third row and no other.
        assertThat(after(page, "Each node over time").split("</figure>", -1)[0])
                .contains("<path class=\"shade-worst\" d=\"M50 2h5v.93h-5z\">");
    }

    private Map<List<String>, Shade> shades(Run run, int rail) {
        RunContent content = RunContent.of(run, folder);
        StepSection section = content.sections().get(0);
        return PairShades.of(
                section.rails().get(rail),
                LaunchDigest.of(content).get(section.name()).failed(),
                true);
    }

    private String page(Run run) {
        return HtmlReport.of(RunContent.of(run, folder));
    }

    private static List<String> names(String page, String caption) {
        return Pattern.compile(">(node\\d+)</text>")
                .matcher(after(page, caption))
                .results()
                .map(name -> name.group(1))
                .toList();
    }

    private static String after(String page, String caption) {
        return page.substring(page.indexOf(caption));
    }

    private static List<String> pair(int sender, int receiver) {
        return List.of(MadeUpSweep.host(sender), MadeUpSweep.host(receiver));
    }

    private static List<Sample> at(double gigabits) {
        return List.of(MadeUpRun.sample("PingPong", MadeUpRun.LARGE, Metric.BANDWIDTH, gigabits * MadeUpRun.GBIT));
    }
}
