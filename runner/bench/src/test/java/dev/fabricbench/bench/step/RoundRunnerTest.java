package dev.fabricbench.bench.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.bench.scripted.Fate;
import dev.fabricbench.remote.connection.UnreachableException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundRunnerTest extends ScriptedSteps {
    private static final String[] ALL_RAILS = {"1>2/0", "1>2/1", "3>4/0", "3>4/1"};

    @ParameterizedTest
    @CsvSource({"perftest, ib_write_bw -s 1048576 -n 1000", "ucx_perftest, -t tag_bw -s 8388608 -n 1000 -w 20"})
    void runsAllRailsAtOnceEachProvenByItsOwnCounters(String tool, String arguments) {
        List<Integer> sideBySide = new ArrayList<>();
        cluster.script(transfer -> {
            sideBySide.add(transfer.round().size());
            return Fate.runsAt(transfer.involves("node3", "mlx5_1") ? 100 : 390);
        });
        sweepWith(tool, arguments);

        List<Launch> launches = run(ALL_RAILS);

        assertThat(sideBySide).containsExactly(4, 4, 4, 4);
        assertThat(outcomes(launches)).containsOnly("proven");
        assertThat(launches)
                .extracting(launch -> Math.round(launch.headline().orElseThrow().value() * 8e-9))
                .containsExactly(390L, 390L, 390L, 100L);
        assertThat(launches.get(1).evidence().traffic())
                .extracting(Evidence.Traffic::device)
                .containsOnly("mlx5_1");
        assertThat(launches)
                .flatExtracting(launch -> launch.evidence().otherTraffic())
                .isEmpty();
    }

    @Test
    void aHostTakesOneChannelForTheStepAndOneCommandForEachRound() {
        run(ALL_RAILS);
        int before = cluster.host("node1").commands();

        assertThat(run(ALL_RAILS)).extracting(launch -> launch.slot().round()).containsOnly(2);

        assertThat(cluster.host("node1").channels()).isEqualTo(1);
        // A pause of the test's own may have made the reading after the first round too old.
        assertThat(cluster.host("node1").commands() - before).isBetween(1, 2);
    }

    @Test
    void theSendersOfAnIncastAreNoOtherTrafficAndEachNeedsItsOwnBytes() {
        cluster.script(
                transfer -> transfer.sender().equals("node3") ? Fate.runsAt(130).over("eth0") : Fate.runsAt(130));

        List<Launch> launches = run("2>1/0", "3>1/0", "4>1/0");

        assertThat(outcomes(launches)).containsExactly("proven", "contradicted", "proven");
        assertThat(launches)
                .flatExtracting(launch -> launch.evidence().otherTraffic())
                .isEmpty();
    }

    @Test
    void aLaunchThatTakesItsNeighboursRailIsContradicted() {
        cluster.script(transfer -> Fate.runsAt(195).over("mlx5_0"));

        assertThat(outcomes(run("1>2/0", "1>2/1"))).containsExactly("proven", "contradicted");
    }

    @ParameterizedTest
    @CsvSource({"5600, contradicted", "390, unknown"})
    void stillCountersContradictOnlyAFigureFarAboveTheLink(double gigabits, String proof) {
        cluster.script(transfer -> Fate.runsAt(gigabits).over("nvlink"));

        assertThat(outcomes(run("1>2/0"))).containsExactly(proof);
    }

    @Test
    void aFailureOrAHangCostsOnlyItsOwnLaunch() {
        cluster.script(transfer -> !transfer.device().equals("mlx5_0")
                ? Fate.runsAt(390)
                : transfer.involves("node1") ? Fate.hangs() : Fate.fails());

        List<Launch> launches = run(ALL_RAILS);

        assertThat(launches)
                .extracting(launch -> launch.ending().outcome())
                .containsExactly(
                        Launch.Outcome.TIMED_OUT,
                        Launch.Outcome.SUCCEEDED,
                        Launch.Outcome.FAILED,
                        Launch.Outcome.SUCCEEDED);
        assertThat(launches.get(1).evidence().proof()).isEqualTo(Proof.PROVEN);
    }

    @Test
    void aLostHostIsNamedAloneAndCanComeBack() {
        cluster.script(transfer -> transfer.involves("node2") ? Fate.loses("node2") : Fate.runsAt(390));

        assertThat(outcomes(run(ALL_RAILS)))
                .containsExactly("node-lost [node2]", "node-lost [node2]", "proven", "proven");
        assertThat(runner.lost()).map(UnreachableException::host).contains("node2");
        assertThat(outcomes(run("2>3/0", "1>4/0"))).containsExactly("node-lost [node2]", "proven");

        cluster.script(transfer -> Fate.runsAt(390)).host("node2").revive();

        assertThat(outcomes(run(ALL_RAILS))).containsOnly("proven");
        assertThat(runner.lost()).isEmpty();
    }

    @Test
    void aProbeThatFailsOrAProgramThatIsGoneNamesTheHost() {
        run(ALL_RAILS);
        cluster.host("node2").lackTools();
        cluster.host("node3").fail("counters.sh");

        assertThat(outcomes(run("1>2/0", "3>4/0", "1>4/1")))
                .containsExactly("node-unusable [node2]", "unknown", "proven");
        assertThat(outcomes(run("3>4/0", "1>4/1"))).containsExactly("node-unusable [node3]", "proven");
        assertThat(outcomes(run("2>1/0"))).containsExactly("node-unusable [node2]");
    }

    @Test
    void anInterruptedRoundStillGivesItsLaunches() {
        cluster.script(transfer -> {
            cancellation.cancel();
            return Fate.fails();
        });

        assertThat(outcomes(run(ALL_RAILS))).containsOnly("interrupted");
    }

    @Test
    void aSuspendedRunnerSaysSoAndRepeatsTheRound() {
        cluster.script(transfer -> {
            if (millis.compareAndSet(0, 70_000)) {
                cluster.host("node2").close();
                return Fate.hangs();
            }
            return Fate.runsAt(390);
        });

        assertThat(outcomes(run("1>2/0"))).containsExactly("proven");
        assertThat(cluster.said())
                .containsExactly("The runner was suspended for 70 s, so the launch that was under way is repeated.");
    }

    @Test
    void aSuspensionBetweenRoundsCostsOnlyNewWatchdogs() {
        run("1>2/0");
        millis.set(70_000);

        assertThat(outcomes(run("1>2/0"))).containsExactly("proven");
        assertThat(cluster.host("node1").channels()).isEqualTo(2);
        assertThat(cluster.said()).isEmpty();
    }

    @Test
    void aSteadyStreamShowsOnEveryLaunchThatSharesALinkWithIt() {
        cluster.stream("node2", "node3", "mlx5_0", 40);

        assertThat(run("2>1/0", "2>1/1", "4>3/0"))
                .extracting(RoundRunnerTest::disturbed)
                .containsExactly(List.of("node2 mlx5_0"), List.of(), List.of("node3 mlx5_0"));
        assertThat(run("2>3/0", "1>4/0"))
                .extracting(RoundRunnerTest::disturbed)
                .containsExactly(List.of("node2 mlx5_0", "node3 mlx5_0"), List.of());
    }

    @ParameterizedTest
    @CsvSource({"0.5, 2", "0.02, 0"})
    void aBurstWithinALaunchShowsIfItCouldSlowIt(double share, int disturbed) {
        cluster.script(transfer -> Fate.runsAt(200).besideOtherTraffic(share));

        assertThat(disturbed(run("1>2/0").get(0))).hasSize(disturbed);
    }

    @Test
    void aLinkThatGoesDownShowsOnceWheneverAndWhereverThatIs() {
        cluster.host("node1").count("mlx5_0", "link_downed", 5);
        assertThat(events(run("1>2/0"))).isEmpty();

        cluster.host("node4").count("mlx5_1", "link_downed", 1);
        cluster.script(transfer -> {
            cluster.host("node1").count("mlx5_0", "symbol_error", 70);
            return Fate.fails();
        });

        assertThat(events(run("1>2/0")))
                .containsExactly(
                        new Evidence.PortEvent("node1", "mlx5_0", "symbol_error", 70, 70),
                        new Evidence.PortEvent("node4", "mlx5_1", "link_downed", 1, 1));
        cluster.script(transfer -> Fate.runsAt(390));
        assertThat(events(run(ALL_RAILS))).isEmpty();
    }

    @Test
    void aCollectiveIsProvenOnAllRails() {
        begin(request("imb", "allreduce -msglog 26:26 -iter 20").build());

        List<Launch> launches =
                runner.run(Round.of(new ScheduledLaunch(benchmark.paths().get(0), 1, cluster.names(), false)));

        assertThat(outcomes(launches)).containsExactly("proven");
    }

    private static List<String> disturbed(Launch launch) {
        return launch.evidence().otherTraffic().stream()
                .map(traffic -> traffic.host() + " " + traffic.device())
                .toList();
    }

    private static List<Evidence.PortEvent> events(List<Launch> launches) {
        return launches.stream()
                .flatMap(launch -> launch.evidence().portEvents().stream())
                .toList();
    }
}
