package dev.fabricbench.bench.tool.imb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.fabric.FakeNode;
import dev.fabricbench.bench.fabric.TwoFakeNodes;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.locate.Software;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.remote.connection.ShellWords;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ImbTest extends TwoFakeNodes {
    private static final String TABLE = """
            # Benchmarking %s
            # #processes = %d
                   #bytes #repetitions  t_min[usec]  t_max[usec]  t_avg[usec]
                     1000          100         9.75         9.98         9.86
                     2000           10         9.64         9.77         9.71

            """;

    private final Tool imb = Tools.named("imb");

    @Test
    void everyNodeSendsInAnAllreduceButOnlySomeInABroadcast() {
        assertThat(payload("allreduce bcast", 4, TABLE.formatted("Allreduce", 8) + TABLE.formatted("Bcast", 8)))
                .isEqualTo(new Payload.AtLeast(360_000, Map.of("a", 120_000L, "b", 120_000L)));
    }

    @Test
    void inAnAlltoallEveryRankSendsToEveryRankElsewhere() {
        assertThat(payload("alltoall", 4, TABLE.formatted("Alltoall", 8)))
                .isEqualTo(Payload.sentByEach(List.of("a", "b"), 4 * 4 * 120_000));
    }

    @Test
    void eachPairOfABandwidthTestSendsAWindowOfMessages() {
        assertThat(payload("biband", 1, TABLE.formatted("Biband", 2)))
                .isEqualTo(Payload.sentByEach(List.of("a", "b"), 64 * 120_000));
        assertThat(payload("uniband -window_size 8", 4, TABLE.formatted("Uniband", 8)))
                .isEqualTo(Payload.sentByEach(List.of("a"), 4 * 8 * 120_000));
    }

    @Test
    void pairsWithinANodeSendNothingOverTheNetwork() {
        // Of six ranks, the first node has four: rank 0 sends to rank 3 beside it.
        assertThat(payload("uniband -npmin 6", 4, TABLE.formatted("Uniband", 6)))
                .isEqualTo(Payload.sentByEach(List.of("a"), 2 * 64 * 120_000));
    }

    @Test
    void aLocalReductionSendsNothing() {
        assertThat(payload("reduce_local", 1, TABLE.formatted("Reduce_local", 2)))
                .isEqualTo(Payload.atLeast(0));
    }

    @Test
    void aTableOfTheFirstNodesRanksNeverLeftIt() {
        assertThat(payload("allreduce -npmin 2", 4, TABLE.formatted("Allreduce", 2) + TABLE.formatted("Allreduce", 8)))
                .isEqualTo(new Payload.OnOneNode("the 2 ranks of Allreduce were all on a"));
    }

    @Test
    void mappedRanksCouldBeAnywhere() {
        assertThat(payload("allreduce -map 4x2", 4, TABLE.formatted("Allreduce", 2)))
                .isEqualTo(Payload.atLeast(120_000));
    }

    @Test
    void aBenchmarkThatPrintedNoTableIsAnError() {
        Workload workload =
                imb.workload(new ToolArguments(List.of("allreduce", "-iter", "10", "alltoall")), placement(1));

        assertThat(imb.shortfalls(workload, placement(1), samples(TABLE.formatted("Allreduce", 2))))
                .extracting(Finding::message)
                .containsExactly("IMB printed no table for Alltoall.");
    }

    private Payload payload(String arguments, int ranksPerNode, String output) {
        Placement placement = placement(ranksPerNode);
        return imb.payload(
                imb.workload(new ToolArguments(ShellWords.split(arguments)), placement), placement, samples(output));
    }

    private Placement placement(int ranksPerNode) {
        Software software = new Software("IMB-MPI1", Optional.empty(), Map.of());
        return new Placement(
                path("tcp"),
                FakeNode.survey(a, b).stream()
                        .map(host -> new BenchmarkHost(host, software))
                        .toList(),
                ranksPerNode);
    }

    private static List<Sample> samples(String output) {
        return Tools.named("imb").reader().read(output, ParseHints.NONE).samples();
    }
}
