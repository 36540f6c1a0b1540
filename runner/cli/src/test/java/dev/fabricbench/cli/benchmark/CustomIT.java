package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Programs that we did not write, and the three ways to start one. */
class CustomIT extends SharedLab {
    private static final Path EXAMPLES = Project.ROOT.resolve("examples/custom");
    private static final String ONCE = "tool: custom, paths: fabric-tcp, launches: 1, ";

    @BeforeAll
    static void start() {
        lab = TestLab.start(3);
    }

    @Test
    void netPipeGetsAProvenSpeedup() {
        Programs.onPath("NPopenmpi");

        run.playbook(EXAMPLES.resolve("netpipe.yaml"), "-e", "launches=1").run().assertSuccess();

        assertThat(run.stored().measurements())
                .extracting(Measurement::path, Measurement::metric, Measurement::proof)
                .containsExactlyInAnyOrder(
                        tuple("fabric-tcp", Metric.BANDWIDTH, Proof.PROVEN),
                        tuple("fabric-tcp", Metric.TIME, Proof.PROVEN),
                        tuple("tcp", Metric.BANDWIDTH, Proof.PROVEN),
                        tuple("tcp", Metric.TIME, Proof.PROVEN));
        assertThat(run.stored().comparisons()).hasSize(2);
    }

    @Test
    @Tag("full")
    void hpccAppendsToItsFileAndEachLaunchGetsItsOwnFigure() throws IOException {
        Programs.onPath("hpcc");

        run.playbook(EXAMPLES.resolve("hpcc.yaml"), "-l", "node1,node2", "-e", "launches=2 paths=fabric-tcp")
                .run()
                .assertSuccess();

        List<Double> written = lab.output("node1", "sed -n s/^HPL_Tflops=//p hpcc/hpccoutf.txt")
                .lines()
                .map(Double::valueOf)
                .toList();
        Measurement hpl = run.stored().measurements().get(0);
        assertThat(hpl.launches()).hasSize(2).isEqualTo(written);
        assertThat(run.stored().measurements())
                .allSatisfy(figure -> assertThat(figure.median()).isPositive());
        assertThat(hpl.proof()).isEqualTo(Proof.PROVEN);
        assertThat(run.raw(run.stored().launches().get(0))).doesNotContain("Error in line");
    }

    @Test
    void aProgramOfAnotherMpiIsRefused() throws IOException {
        Programs.onPath("NPopenmpi");
        Programs.conda("impi", "mpirun");

        assertThat(run.step(ONCE + "args: NPopenmpi").run().assertExit(2).output())
                .contains("was built for Open MPI");
    }

    @Test
    void eachHostIsToldItsPlaceAndTheSlowestEndsTheLaunch() throws IOException {
        run.step(ONCE + """
                        launcher: each-host, args: [sh, -c, 'sleep $((RANK / 2 * 2)); echo "{rank}/$WORLD_SIZE $MASTER_ADDR did 1{rank}"'], \
                        figures: {metric: work, pattern: '/3 10.78.0.1 did (\\d+)', unit: steps/s, take: sum}, \
                        expect: {metric: work, at_least: 30 steps/s}""").run().assertExit(11);

        assertThat(run.onlyLaunch().samples().get(0).value()).isEqualTo(10 + 11 + 12);
        assertThat(run.onlyLaunch().samples().get(1).value()).isGreaterThanOrEqualTo(2);
        assertThat(run.onlyLaunch().evidence().proof()).isEqualTo(Proof.UNKNOWN);
    }

    @Test
    void aPatternThatMatchesNothingFailsTheLaunchAndShowsTheOutput() throws IOException {
        Exec.Result result = run.step(
                        ONCE
                                + "launcher: each-host, args: echo diverged, figures: {metric: rate, pattern: 'at (.+)', unit: s}")
                .run();

        assertThat(result.assertExit(2).output()).contains("figure-missing", "| diverged");
    }

    @Test
    void oneHostThatFailsStopsTheOthers() throws IOException {
        Exec.Result result = run.step(ONCE + "launcher: each-host, args: [sh, -c, 'test $RANK != 2 && sleep 999']")
                .run();

        assertThat(result.assertExit(2).output()).contains("The program on node3 ended with exit code 1");
    }

    @Test
    void thePlaybookRunsAClientAndAServerAndCatchesTheWrongNetwork() {
        Programs.onPath("iperf3");

        run.playbook(
                        "custom",
                        "-e",
                        "launcher=client-server server_args='iperf3 -s -1 -p {port}' launches=1 payload=20MB",
                        "-e",
                        "args='iperf3 -c node2 -p {port} -n 50M -f m' pattern='([0-9.]+) Mbits/sec +receiver' unit=Mb/s")
                .run()
                .assertExit(10);

        assertThat(run.stored().launches())
                .extracting(
                        launch -> launch.slot().path(),
                        launch -> launch.evidence().proof())
                .containsExactlyInAnyOrder(tuple("tcp", Proof.PROVEN), tuple("fabric-tcp", Proof.CONTRADICTED));
    }

    @Test
    void aServerThatHoldsBackItsTextIsNamedAsTheCause() throws IOException {
        Exec.Result result = run.step(
                        ONCE
                                + "launcher: client-server, server_args: sleep 999, server_ready: listening, args: 'true', timeout: 1")
                .run();

        assertThat(result.assertExit(2).output()).contains("The server on node2 did not print 'listening'");
    }

    @Test
    void aProgramThatSendsAPartAnotherWayIsNotProven() throws IOException {
        Programs.onPath("iperf3");

        run.step(ONCE + """
                        launcher: client-server, server_args: iperf3 -s --forceflush, server_ready: listening, \
                        args: [sh, -c, 'iperf3 -c {server_address} -n 60M && sleep 0.3 && iperf3 -c node2 -R -n 40M']""").run().assertSuccess();

        assertThat(run.onlyLaunch().evidence().line()).startsWith("unknown").contains("other devices carried");
    }

    @Test
    void aSweepJudgesThePairsByTheFirstFigure() throws IOException {
        Programs.onPath("iperf3");

        Exec.Result result = run.step("""
                        tool: custom, paths: fabric-tcp, pairs: all, launcher: client-server, server_args: 'iperf3 -s -1 -p {port}', \
                        args: [sh, -c, 'iperf3 -c {server_address} -p {port} -n 20M && echo 1 GB/s, 7 rounds'], \
                        figures: [{metric: work, pattern: '(\\d+) rounds', better: higher}, {metric: bandwidth, pattern: '(\\d+) GB/s,', unit: GB/s}]""").run();

        assertThat(result.assertSuccess().output()).contains("good pairs reach 7");
    }

    @Test
    void aResumeMakesTheFailedLaunchAgainUnlessAFigureHasChanged() throws IOException {
        String step = """
                tool: custom, paths: tcp, launches: 3, launcher: each-host, \
                args: [sh, -c, 'test $RANK != 0 || { echo >>count; n=$(wc -l <count); test $n != 2 && echo did $n; }'], \
                figures: {metric: work, pattern: 'did (\\d+)', unit: %s}""";
        run.step(step.formatted("s")).run().assertExit(2);

        assertThat(run.step(step.formatted("ms"), "--resume")
                        .run()
                        .assertExit(2)
                        .output())
                .contains("have changed");
        run.step(step.formatted("s"), "--resume").run().assertSuccess();

        assertThat(run.stored().measurements().get(0).launches()).containsExactly(1.0, 3.0, 4.0);
    }

    @Test
    void aMatrixNamesItsWinnerAndDrawsItsScaling() throws IOException {
        Exec.Result result = run.step("""
                        tool: custom, launcher: each-host, paths: tcp, launches: 3, args: [sh, -c, 'echo did $((SPEED * {work}))'], \
                        figures: {metric: work, pattern: 'did (\\d+)', unit: steps/s, take: sum}, \
                        matrix: {SPEED: [2, 5], work: [10], nodes: [1, 3]}""").run();

        assertThat(result.assertSuccess().output())
                .contains("12 launches", "Winner: SPEED=5 work=10", "export SPEED=5");
        assertThat(run.stored().measurements())
                .filteredOn(measurement -> !measurement.metric().equals(Metric.TIME))
                .extracting(measurement -> measurement.key().settings(), Measurement::median)
                .containsExactlyInAnyOrder(
                        tuple("SPEED=2 nodes=1 work=10", 20.0),
                        tuple("SPEED=2 nodes=3 work=10", 60.0),
                        tuple("SPEED=5 nodes=1 work=10", 50.0),
                        tuple("SPEED=5 nodes=3 work=10", 150.0));
        assertThat(run.results().resolve("report.html"))
                .content()
                .contains("Scaling of sh work over nodes", "export SPEED=5");
        assertThat(run.results().resolve("summary.md")).content().contains("Efficiency", "export SPEED=5");
    }
}
