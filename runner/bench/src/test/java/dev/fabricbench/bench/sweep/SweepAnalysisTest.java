package dev.fabricbench.bench.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SweepAnalysisTest {
    private static final String ALL_RAILS = "mlx5_0 mlx5_1 mlx5_2 mlx5_3 mlx5_4 mlx5_5 mlx5_6 mlx5_7";

    @Test
    void namesThreeBadNodesAndTwoBadRailsAmong256NoisyNodesFromASample() {
        assertNamesFiveOf256(4);
    }

    @Test
    @Tag("full")
    void namesThemFromAllPairsToo() {
        assertNamesFiveOf256(Pairing.UNLIMITED);
    }

    private static void assertNamesFiveOf256(int partners) {
        Simulation cluster = new Simulation(256, 8, 7)
                .sampled(partners)
                .slow(0.5, shot -> shot.involves("n17"))
                .slow(0.7, shot -> shot.involves("n101"))
                .slow(0.5, shot -> shot.pair().first().equals("n230"))
                .slow(0.5, shot -> shot.involves("n64") && shot.rail() == 3)
                .slow(0.65, shot -> shot.involves("n200") && shot.rail() == 7);

        assertThat(cluster.blame())
                .containsExactlyInAnyOrder(
                        "node-slow n17 " + ALL_RAILS,
                        "node-slow n101 " + ALL_RAILS,
                        "node-slow n230 " + ALL_RAILS,
                        "node-slow n64 mlx5_3",
                        "node-slow n200 mlx5_7");
    }

    @Property(tries = 200, seed = "1")
    void aHealthyClusterIsNeverBlamed(@ForAll @IntRange(min = 2, max = 24) int nodes, @ForAll long seed) {
        assertThat(new Simulation(nodes, 2, seed).blame()).isEmpty();
    }

    @Property(tries = 200, seed = "1")
    void namesASlowNodeAndASlowLinkTogether(
            @ForAll @IntRange(min = 5, max = 24) int nodes, @ForAll boolean latency, @ForAll long seed) {
        Simulation cluster = new Simulation(nodes, 1, seed)
                .slow(0.5, shot -> shot.involves("n3"))
                .slow(0.5, shot -> shot.involves("n1", "n4"));

        assertThat((latency ? cluster.ofLatency() : cluster).blame())
                .containsExactlyInAnyOrder("node-slow n3 mlx5_0", "link-slow n1 n4 mlx5_0");
    }

    @Test
    void threeNodesAreEnoughToTellANodeFromALink() {
        assertThat(of(3).slow(0.5, shot -> shot.involves("n2")).blame()).containsExactly("node-slow n2 mlx5_0");
        assertThat(of(3).slow(0.5, shot -> shot.involves("n2", "n3")).blame())
                .containsExactly("link-slow n2 n3 mlx5_0");
    }

    @Test
    void saysInWhichDirectionANodeIsSlow() {
        assertThat(of(8).slow(0.5, shot -> shot.pair().second().equals("n5")).sweep())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message())
                        .matches("1\\d\\d Gb/s on rdma, expected at least 320 Gb/s \\(80% of link\\)\\. Slow when"
                                + " receiving with 7 of 7 partners, and again alone with 3 good ones\\."));
    }

    @Test
    void twoNodesCannotBeToldApart() {
        assertThat(of(2).slow(0.5, shot -> shot.pair().first().equals("n2")).sweep())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.hosts()).containsExactly("n1", "n2");
                    assertThat(finding.message()).contains("cannot be told apart");
                });
    }

    @Test
    void namesHalfOfTheNodesWithoutAnExpectation() {
        Simulation cluster = of(4).ofLatency().slow(0.5, shot -> shot.involves("n1") || shot.involves("n4"));

        assertThat(cluster.blame()).containsExactlyInAnyOrder("node-slow n1 mlx5_0", "node-slow n4 mlx5_0");
    }

    @Test
    void anEvenlySlowClusterFailsByItsLinksRateAndItsWorstNodeIsStillNamed() {
        assertThat(of(4).slow(0.6, shot -> true)
                        .slow(0.5, shot -> shot.involves("n2"))
                        .blame())
                .containsExactly("fabric-slow n1 n2 n3 n4 mlx5_0", "node-slow n2 mlx5_0");
    }

    @Test
    void anExpectationTakesThePlaceOfTheLinksRate() {
        assertThat(of(4).slow(0.6, shot -> true).expecting(180).blame()).isEmpty();
        assertThat(of(4).expecting(450).blame()).containsExactly("fabric-slow n1 n2 n3 n4 mlx5_0");
    }

    @Test
    void aRailThatIsSlowEverywhereStandsOutFromTheOthers() {
        assertThat(new Simulation(4, 2, 1)
                        .ofLatency()
                        .slow(0.5, shot -> shot.rail() == 1)
                        .blame())
                .containsExactly("fabric-slow n1 n2 n3 n4 mlx5_1");
    }

    @Test
    void aNodeThatWasOnlyBusyIsClearedByItsRetests() {
        assertThat(of(8).slow(0.5, shot -> shot.involves("n2") && !shot.retest())
                        .blame())
                .isEmpty();
    }

    @Test
    void aNodeThatGoesBadLateIsNotTakenForItsLinks() {
        Simulation cluster = of(16).slow(0.5, shot -> shot.involves("n2") && (shot.retest() || shot.round() > 22));

        assertThat(cluster.blame()).containsExactly("node-slow n2 mlx5_0");
    }

    @Test
    void anOversubscribedFabricBlamesNoNodeAndIsNotRetestedPairByPair() {
        Simulation cluster = of(64).slow(0.5, shot -> !shot.retest());

        assertThat(cluster.blame()).containsExactly("fabric-congested mlx5_0");
        assertThat(cluster.retests()).isLessThan(200);
    }

    @Test
    void failedLaunchesNameTheNodeOrTheLink() {
        assertThat(of(8).slow(0, shot -> shot.involves("n2") || shot.involves("n5", "n6"))
                        .blame())
                .containsExactly("node-dead n2 mlx5_0", "link-dead n5 n6 mlx5_0");
    }

    private static Simulation of(int nodes) {
        return new Simulation(nodes, 1, 1);
    }
}
