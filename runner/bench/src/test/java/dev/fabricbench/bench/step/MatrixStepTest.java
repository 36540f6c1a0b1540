package dev.fabricbench.bench.step;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.bench.matrix.MatrixReader;
import dev.fabricbench.bench.matrix.Scaling;
import dev.fabricbench.bench.report.content.ClosingSentence;
import dev.fabricbench.bench.report.content.MatrixResults;
import dev.fabricbench.bench.report.content.Ranking;
import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.store.Recorder;
import dev.fabricbench.bench.scripted.Fate;
import dev.fabricbench.bench.scripted.ScriptedCluster;
import dev.fabricbench.bench.sweep.Pairing;
import java.time.Instant;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatrixStepTest extends ScriptedSteps {
    private static final String ALLREDUCE = "allreduce -msglog 20:20";

    @Test
    void everyBlockHasEveryCombinationInAnOrderOfItsOwn() {
        List<Launch> launches =
                run("perftest", "ib_write_bw -s {size} -n 1000", "size=65536,1048576 MLX5_A=1,2", recorder());

        assertThat(launches)
                .hasSize(40)
                .allSatisfy(launch -> assertThat(launch.command())
                        .contains(
                                "-s " + launch.slot().parameters().get("size") + " ",
                                "MLX5_A=" + launch.slot().parameters().get("MLX5_A")));
        Collection<List<Map<String, String>>> orders = launches.stream()
                .collect(groupingBy(
                        launch -> launch.slot().block(),
                        mapping(launch -> launch.slot().parameters(), toList())))
                .values();
        assertThat(orders)
                .hasSize(10)
                .allSatisfy(order -> assertThat(order).hasSize(4).doesNotHaveDuplicates());
        assertThat(Set.copyOf(orders)).hasSizeGreaterThan(1);
        assertThat(cluster.said().get(1))
                .startsWith("4 combinations on 1 path, 10 times each: 40 launches. They take ");
    }

    @Test
    void nodesAndRanksShapeTheLaunchAndItsKey() {
        assertThat(run("imb", ALLREDUCE, "nodes=2,4 ranks_per_node=1,3", recorder()))
                .extracting(launch -> launch.slot().hosts().size() + " "
                        + launch.slot().ranks() + " " + launch.command().replaceFirst("(?s).* -n (\\d+) .*", "$1"))
                .containsOnly("2 2 2", "2 6 6", "4 4 4", "4 12 12");
    }

    @Test
    void aCombinationThatFailsCostsOneLaunchAndIsAllThatAResumeRepeats() {
        cluster.script(transfer -> transfer.hosts().size() == 3 ? Fate.fails() : Fate.runsAt(300));
        Recorder first = recorder();

        List<Launch> launches = run("imb", ALLREDUCE, "nodes=2,3,4", first);
        first.finish(false);
        cluster.script(transfer -> Fate.runsAt(300));
        Recorder second = Recorder.resume(folder, new Invocation("test", "again", "fabricbench 0.1.0", Instant.EPOCH));
        List<Launch> all = run("imb", ALLREDUCE, "nodes=2,3,4", second);

        assertThat(launches).hasSize(21).filteredOn(Launch::failed).hasSize(1);
        assertThat(all).filteredOn(Launch::succeeded).hasSize(30);
    }

    @Test
    void ifNothingWorksItStopsEarly() {
        cluster.script(transfer -> Fate.fails());

        assertThat(run("perftest", WRITES, "A=1,2,3,4,5,6", recorder())).hasSize(3);
    }

    @Test
    void theResultsAreInTheOrderOfTheValues() {
        Recorder recorder = recorder();

        run("perftest", WRITES, "B=9,10 A=y,x", recorder);

        assertThat(recorder.finish(true).orElseThrow().measurements().stream()
                        .map(measurement -> measurement.key().settings())
                        .distinct())
                .containsExactly("A=y B=9", "A=y B=10", "A=x B=9", "A=x B=10");
    }

    @Test
    void aSweepIsRefusedWithTheWayToSweepUnderEachSetting() {
        StepRequest sweep = request("perftest", WRITES)
                .sweeping(Pairing.ALL)
                .over(MatrixReader.read("A=1,2", Scaling.STRONG, Map.of()))
                .build();

        assertThatThrownBy(() -> Benchmark.prepare(sweep, cluster.remotes(), cancellation))
                .hasMessageContaining("give the task a loop");
    }

    @ParameterizedTest
    @CsvSource({"390, false", "300, true"})
    void aLeadBeyondTheLinkWinsOnlyOverOneThatDoesNotFillIt(double others, boolean wins) {
        Recorder first = recorder();
        run("perftest", WRITES, "A=1,2", first);
        Iterator<Launch> order =
                List.copyOf(first.finish(true).orElseThrow().launches()).iterator();
        cluster.script(transfer ->
                Fate.runsAt(order.next().slot().parameters().get("A").equals("1") ? 425 : others));
        Recorder second = recorder();

        run("perftest", WRITES, "A=1,2", second);

        Ranking ranking = MatrixResults.of(
                        second.finish(true).orElseThrow().measurements().stream()
                                .filter(measurement -> !measurement.secondary())
                                .toList(),
                        Map.of())
                .rankings()
                .get(0);
        assertThat(ranking.level()).isEmpty();
        assertThat(ranking.winner().isPresent()).isEqualTo(wins);
    }

    @Test
    void theMostNodesAreNotCalledTheBest() {
        Recorder recorder = recorder();

        run("imb", ALLREDUCE, "nodes=2,4", recorder);

        assertThat(ClosingSentence.of(RunContent.of(recorder.finish(true).orElseThrow(), folder)))
                .singleElement()
                .asString()
                .startsWith("rdma nodes=4 ")
                .doesNotContain("best");
    }

    @Test
    void warnsOfTheSettingsThatTheLibraryIgnores() {
        String matrix =
                "UCX_RNDV_THRESH=1 FI_VERBS_TX_SIZE=1 I_MPI_PIN=1 NCCL_ALGO=Ring OMP_NUM_THREADS=1 OMPI_MCA_coll=basic";

        assertThat(prepare("imb", ALLREDUCE, matrix).ignoredSettings())
                .extracting(finding -> finding.message().split(" ", 2)[0])
                .containsExactly("FI_VERBS_TX_SIZE", "I_MPI_PIN", "NCCL_ALGO");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "imb|allreduce|nodes=2,8|only 4 hosts",
                "imb|allreduce|nodes=1,2|Begin nodes with 2",
                "imb|allreduce|node=2,4|Did you mean 'nodes'",
                "perftest|ib_write_bw|nodes=2,4|runs on two hosts",
                "perftest|ib_write_bw|ranks_per_node=1,2|Remove ranks_per_node",
                "perftest|{test}|test=ib_write_bw,ib_read_bw|which program runs",
                "imb|{test}|test=allreduce,nosuch|nosuch"
            })
    void whatCannotWorkIsRefusedBeforeAnyLaunch(String tool, String arguments, String matrix, String message) {
        assertThatThrownBy(() -> prepare(tool, arguments, matrix).commands()).hasMessageContaining(message);
    }

    private Benchmark prepare(String tool, String arguments, String matrix) {
        StepRequest request = request(tool, arguments)
                .over(MatrixReader.read(matrix, Scaling.STRONG, Map.of()))
                .build();
        return Benchmark.prepare(request, cluster.remotes(), cancellation);
    }

    private List<Launch> run(String tool, String arguments, String matrix, Recorder recorder) {
        Benchmark prepared = prepare(tool, arguments, matrix);
        return List.copyOf(recorder.launches(
                new StepRunner(prepared, recorder, cluster.listener(), ScriptedCluster.TIMEOUTS, cancellation)
                        .run()
                        .step()));
    }
}
