package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.sweep.FabricModel.Shot;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Sweeps of 30 simulated minutes. */
class BurnInTest {
    private static final Duration HALF_AN_HOUR = Duration.ofMinutes(30);

    @Test
    void keepsEveryAdapterLoadedForThatLongAndAcceptsASoundCluster() {
        Simulation cluster = burnIn(8, 2, 1);

        assertThat(cluster.conclusion().verdict()).isEqualTo(Verdict.ACCEPT);
        assertThat(cluster.fabric().seconds()).isBetween(1800.0, 1900.0);
        assertThat(cluster.journal().stream()
                        .filter(launch -> !launch.slot().retest())
                        .collect(groupingBy(launch -> launch.slot().round(), counting()))
                        .values())
                .containsOnly(4L * 2);
    }

    @Test
    void namesANodeThatIsSlowATenthOfTheTime() {
        assertThat(named(12)).isEqualTo(12);
    }

    @Test
    @Tag("full")
    void namesItIn99OfAHundredRuns() {
        int named = named(300);
        System.out.println("Named alone in " + named + " of 300 burn-ins");
        assertThat(named).isGreaterThanOrEqualTo(297);
    }

    @Test
    void namesANodeThatDeclinesWhileItStillPasses() {
        Simulation cluster = burnIn(6, 1, 1).limit(shot -> shot.involves("n4") ? 1 - 0.13 * shot.seconds() / 1800 : 1);

        assertThat(cluster.blame()).containsExactly("node-declining n4 mlx5_0");
    }

    @Test
    void blamesNoNodeWhenAllDecline() {
        Simulation cluster = burnIn(6, 1, 1).withoutRates().limit(shot -> 1 - 0.13 * shot.seconds() / 1800);

        assertThat(cluster.sweep())
                .extracting(Finding::code)
                .contains("fabric-declining")
                .doesNotContain("node-declining", "node-intermittent", "node-slow");
    }

    @Test
    void givesTheVerdictSoFarWhenItIsCutShort() {
        Simulation cluster = burnIn(8, 1, 1)
                .slow(0.5, shot -> shot.involves("n2"))
                .slow(0.5, shot -> shot.involves("n5") && shot.seconds() % 50 < 10);

        assertThat(Simulation.inShort(cluster.conclusionAfter(400).findings()))
                .contains("node-slow n2 mlx5_0", "node-intermittent n5 mlx5_0", "sweep-incomplete");
    }

    @Test
    void aResumedOneRunsOnlyForTheTimeThatIsLeft() {
        Simulation cluster = burnIn(4, 1, 1);
        cluster.conclusionAfter(1000);

        assertThat(cluster.conclusion().verdict()).isEqualTo(Verdict.ACCEPT);
        assertThat(cluster.fabric().seconds()).isBetween(1800.0, 1900.0);
    }

    @Test
    void whatItKeepsDoesNotGrowWithItsDuration() {
        Simulation cluster = burnIn(4, 1, 1).slow(0.5, shot -> shot.involves("n2"));
        cluster.conclusion();
        SweepLog log = new SweepLog(cluster.plan());

        cluster.journal().stream()
                .collect(groupingBy(launch -> launch.slot().round(), TreeMap::new, toList()))
                .values()
                .forEach(round -> log.enter(round, false));

        assertThat(cluster.journal()).hasSizeGreaterThan(2500);
        assertThat(log.allSheets().get(0).readings()).hasSizeLessThan(500);
    }

    /** In how many runs that node and no other was named. Its slow spells last from one round to three minutes. */
    private static int named(int runs) {
        int named = 0;
        for (int seed = 0; seed < runs; seed++) {
            Random random = new Random(seed * 7919L);
            double period = List.of(10.0, 60.0, 300.0, 1800.0).get(seed % 4);
            double phase = 0.9 * random.nextDouble();
            Predicate<Shot> role = seed % 3 == 0
                    ? shot -> shot.involves("n2")
                    : shot -> shot.pair().first().equals("n2");
            Simulation cluster = burnIn(3 + random.nextInt(14), 1, seed)
                    .slow(0.5, role.and(shot -> (shot.seconds() / period + 1 - phase) % 1 < 0.1));
            List<Finding> errors = cluster.sweep();
            named += errors.size() == 1 && errors.get(0).hosts().equals(List.of("n2")) ? 1 : 0;
        }
        return named;
    }

    private static Simulation burnIn(int nodes, int rails, long seed) {
        return new Simulation(nodes, rails, seed).paired(Pairing.USUAL.lasting(HALF_AN_HOUR));
    }
}
