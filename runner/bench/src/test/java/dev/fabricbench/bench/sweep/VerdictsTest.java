package dev.fabricbench.bench.sweep;

import static dev.fabricbench.bench.sweep.Simulation.crosses;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.sweep.FabricModel.Shot;
import dev.fabricbench.bench.sweep.isolation.Pair;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Clusters that are easily accepted although they are bad, or whose good nodes are easily blamed. */
class VerdictsTest {
    private static final Predicate<Shot> HALF_THE_TIME = shot -> shot.seconds() % 8 < 4;

    @Test
    void theBestPairsAreTheYardstickWhenMostNodesAreSlow() {
        Simulation cluster = usual(6, 1).withoutRates().slow(0.25, shot -> !shot.involves("n1", "n2"));

        assertThat(cluster.blame())
                .containsExactly(
                        "node-slow n3 mlx5_0", "node-slow n4 mlx5_0", "node-slow n5 mlx5_0", "node-slow n6 mlx5_0");
    }

    @Test
    void withNoGoodPairTheRatesThatTheAdaptersReportNameTheSlowOnes() {
        Simulation cluster = usual(3, 1)
                .reporting((host, rail) -> Optional.of(FabricModel.LINK / (host.equals("n1") ? 1 : 4)))
                .slow(0.25, shot -> true);

        assertThat(cluster.blame()).containsExactly("node-slow n2 mlx5_0", "node-slow n3 mlx5_0");
    }

    @Test
    void aRailThatReportsALowerRateEverywhereIsStillHeldAgainstItsModel() {
        Simulation cluster = usual(4, 2)
                .reporting((host, rail) -> Optional.of(FabricModel.LINK / (rail == 0 ? 1 : 4)))
                .slow(0.25, shot -> shot.rail() == 1);

        assertThat(cluster.blame()).containsExactly("fabric-slow n1 n2 n3 n4 mlx5_1");
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 6, 64})
    void aSharedLinkRejectsByABoundAndIsInconclusiveWithout(int nodes) {
        ToDoubleFunction<Shot> oneLink = shot -> 1.0 / shot.pairsOnRail().size();
        assertThat(usual(nodes, 1).limit(oneLink).blame()).containsExactly("fabric-congested mlx5_0");

        StepConclusion unbounded = usual(nodes, 1).withoutRates().limit(oneLink).conclusion();
        assertThat(unbounded.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(Simulation.inShort(unbounded.findings())).contains("fabric-congested mlx5_0");
    }

    @Test
    void aClusterJustUnderItsBoundBlamesNoNodeForItsNoise() {
        for (int seed = 0; seed < 20; seed++) {
            assertThat(new Simulation(12, 1, seed).expecting(380).sweep())
                    .extracting(Finding::code)
                    .containsExactly("fabric-slow");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 6, 40})
    void aNodeThatSendsSlowlyHalfTheTimeIsNamedAlone(int nodes) {
        Simulation cluster = usual(nodes, 1)
                .slow(0.25, HALF_THE_TIME.and(shot -> shot.pair().first().equals("n2")));

        assertThat(cluster.blame()).containsExactly("node-intermittent n2 mlx5_0");
    }

    /** A launch of a fixed size outlasts most of a slow spell, so only about one launch in four shows it. */
    @ParameterizedTest
    @CsvSource({"3, 8", "4, 8", "6, 8", "6, 3", "12, 3"})
    void slowSpellsArePutNeitherOnALinkNorOnRoutesWhateverTheirPhase(int nodes, double period) {
        for (int seed = 0; seed < 100; seed++) {
            double phase = period * seed / 100;
            Simulation cluster = new Simulation(nodes, 1, seed)
                    .paired(Pairing.USUAL)
                    .limit(shot -> shot.pair().first().equals("n2")
                            ? FabricModel.shareOfFixedSize(
                                    shot, time -> (time + phase) % period < period / 2 ? 0.25 : 1)
                            : 1);

            assertThat(cluster.blame()).as("seed %d", seed).containsExactly("node-intermittent n2 mlx5_0");
        }
    }

    @Test
    void aLinkThatIsSlowHalfTheTimeBlamesNeitherEndAlone() {
        Simulation cluster = usual(4, 1).slow(0.25, HALF_THE_TIME.and(shot -> shot.involves("n2", "n3")));

        assertThat(cluster.blame()).containsExactly("link-slow n2 n3 mlx5_0");
    }

    @Test
    void aDeadLinkCostsFewTimeouts() {
        Simulation cluster = usual(6, 1).slow(0, shot -> shot.involves("n2", "n3"));

        assertThat(cluster.blame()).containsExactly("link-dead n2 n3 mlx5_0");
        assertThat(cluster.journal()).filteredOn(Launch::failed).hasSizeLessThanOrEqualTo(10);
    }

    @Test
    void aNodeThatWasSlowInTheScreeningIsNotClearedByGoodRetests() {
        StepConclusion conclusion = usual(8, 1)
                .slow(0.5, shot -> shot.involves("n2") && !shot.retest())
                .conclusion();

        assertThat(conclusion.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(Simulation.inShort(conclusion.findings())).contains("node-suspect n2 mlx5_0");
    }

    @Test
    void otherTrafficBlamesNobody() {
        StepConclusion conclusion = usual(6, 1)
                .withOtherTraffic(shot ->
                        shot.pair().first().equals("n1") || shot.pair().second().equals("n2"))
                .conclusion();

        assertThat(conclusion.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(Simulation.inShort(conclusion.findings())).contains("other-traffic n1 n2 mlx5_0");
        assertThat(conclusion.findings()).noneMatch(Finding::blames);
    }

    @Test
    void otherTrafficThatHasEndedIsMadeUpFor() {
        assertThat(usual(6, 1)
                        .withOtherTraffic(shot -> shot.round() < 2)
                        .conclusion()
                        .verdict())
                .isEqualTo(Verdict.ACCEPT);
    }

    @Test
    void aPairThatIsNeverProvenIsNotAccepted() {
        StepConclusion conclusion = usual(6, 1)
                .unproven(launch -> launch.hosts().get(0).equals("n3"))
                .conclusion();

        assertThat(conclusion.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(conclusion.findings()).extracting(Finding::code).contains("pairs-unproven");
    }

    @Test
    void hostsThatCannotFeedAllRailsAreSweptOnFewerAndABadAdapterIsStillFound() {
        Simulation cluster = usual(8, 8)
                .limit(shot -> Math.min(1, 2.0 / shot.railsAtOnce()))
                .slow(0.5, shot -> shot.involves("n7") && shot.rail() == 5);

        StepConclusion conclusion = cluster.conclusion();

        assertThat(Simulation.inShort(
                        conclusion.findings().stream().filter(Finding::isError).toList()))
                .containsExactly("node-slow n7 mlx5_5");
        assertThat(conclusion.findings())
                .anyMatch(finding -> finding.code().equals("host-limited")
                        && finding.message().endsWith("2 at a time."));
    }

    @Test
    void oneHostThatCannotFeedItsRailsIsAtFaultItself() {
        assertThat(usual(8, 2)
                        .slow(0.5, shot -> shot.involves("n3") && shot.railsAtOnce() > 1)
                        .blame())
                .containsExactly("host-limited n3 mlx5_0 mlx5_1");
    }

    @ParameterizedTest
    @CsvSource({"12, 4", "64, 16"})
    void aSlowUplinkIsNamedOnceAndASlowNodeBehindItToo(int nodes, int leaf) {
        List<Finding> errors = usual(nodes, 2)
                .underLeavesOf(leaf)
                .slow(0.5, crosses(2, leaf))
                .slow(0.5, shot -> shot.involves("n" + (leaf + 1)) && shot.rail() == 0)
                .sweep();

        assertThat(Simulation.inShort(errors))
                .containsExactlyInAnyOrder("switch-slow mlx5_0 mlx5_1", "node-slow n" + (leaf + 1) + " mlx5_0");
        assertThat(errors).anyMatch(finding -> finding.message().contains("through the switch leaf2 "));
    }

    @Test
    void anUplinkThatIsOnlyTooNarrowIsNamedToo() {
        Predicate<Pair> leaves =
                pair -> Simulation.leaf(pair.first(), 8) == 2 && Simulation.leaf(pair.second(), 8) != 2;
        Simulation cluster = usual(48, 1)
                .underLeavesOf(8)
                .limit(shot -> leaves.test(shot.pair())
                        ? 1.0 / shot.pairsOnRail().stream().filter(leaves).count()
                        : 1);

        assertThat(cluster.sweep())
                .singleElement()
                .matches(finding -> finding.message().contains("through the switch leaf2 "));
    }

    @ParameterizedTest
    @CsvSource({"8, 4", "16, 4", "64, 8"})
    void theNodesOfASlowLeafThatNobodyHasNamedAreNotBlamed(int nodes, int leaf) {
        List<Finding> errors = usual(nodes, 1).slow(0.5, crosses(2, leaf)).sweep();

        assertThat(errors).isNotEmpty().noneMatch(Finding::blames);
    }

    @Test
    @Tag("full")
    void tenBadAdaptersAndABadLeafAmong1024NodesTakeAtMost40Rounds() {
        Simulation cluster = usual(1024, 8).underLeavesOf(32).slow(0.5, crosses(7, 32));
        List<String> expected =
                new ArrayList<>(List.of("switch-slow mlx5_0 mlx5_1 mlx5_2 mlx5_3 mlx5_4 mlx5_5 mlx5_6 mlx5_7"));
        for (int bad = 1; bad <= 10; bad++) {
            String host = "n" + 100 * bad;
            int rail = bad % 8;
            cluster.slow(0.5, shot -> shot.rail() == rail && shot.pair().holds(host));
            expected.add("node-slow " + host + " mlx5_" + rail);
        }

        assertThat(cluster.blame()).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(cluster.fabric().rounds()).isLessThanOrEqualTo(40);
    }

    private static Simulation usual(int nodes, int rails) {
        return new Simulation(nodes, rails, 1).paired(Pairing.USUAL);
    }
}
