package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.StepConclusion;
import dev.fabricbench.bench.results.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a sweep launches, and when it stops. */
class SweepTest {
    @Test
    void anEndThatFailsWithThreePartnersWaitsForItsRetests() {
        Simulation cluster =
                new Simulation(8, 1, 1).slow(0, shot -> shot.pair().first().equals("n1"));

        assertThat(cluster.blame()).containsExactly("node-dead n1 mlx5_0");
        assertThat(screenings(cluster, hosts -> hosts.get(0).equals("n1"))).isEqualTo(3);
        assertThat(screenings(cluster, hosts -> hosts.get(1).equals("n1")))
                .as("the other direction")
                .isEqualTo(7);
    }

    @Test
    void theSparedPairsAreMeasuredOnceARetestWorks() {
        Simulation cluster =
                new Simulation(8, 1, 1).slow(0, shot -> shot.pair().first().equals("n1") && shot.round() < 7);

        assertThat(cluster.conclusion().verdict()).isNotEqualTo(Verdict.ACCEPT);
        assertThat(screenings(cluster, hosts -> hosts.get(0).equals("n1"))).isEqualTo(7);
    }

    @Test
    void givesUpOnlyIfNothingWorksInThreeRounds() {
        Simulation hopeless = new Simulation(6, 1, 1).slow(0, shot -> true);
        hopeless.conclusion();
        assertThat(hopeless.fabric().rounds()).isEqualTo(3);

        Simulation late = new Simulation(6, 1, 1).slow(0, shot -> shot.round() < 2);
        late.conclusion();
        assertThat(screenings(late, hosts -> true)).isEqualTo(30);
    }

    @Test
    void allRailsRunAtOnce() {
        assertThat(new Simulation(8, 4, 1).plan().rounds(1))
                .hasSize(14)
                .allSatisfy(round -> assertThat(round.launches()).hasSize(4 * 4));
    }

    @ParameterizedTest
    @CsvSource({"2, 10", "4, 12", "6, 10", "32, 62", "33, 14", "34, 12", "1024, 12"})
    void byDefaultASmallClusterHasAllPairsAndALargeOneFewRounds(int nodes, int rounds) {
        assertThat(new Simulation(nodes, 1, 1).paired(Pairing.USUAL).plan().rounds(1))
                .hasSize(rounds);
    }

    @Test
    void aSampleCrossesTheLeavesAndAlsoStaysWithinEach() {
        Map<Boolean, Long> crossing = new Simulation(64, 1, 1)
                .underLeavesOf(16)
                .paired(Pairing.USUAL)
                .plan()
                .rounds(1)
                .flatMap(round -> round.launches().stream())
                .collect(partitioningBy(
                        launch -> Simulation.leaf(launch.hosts().get(0), 16)
                                != Simulation.leaf(launch.hosts().get(1), 16),
                        counting()));

        assertThat(crossing.get(false)).isBetween(64L, 96L);
        assertThat(crossing.get(true)).isGreaterThan(5 * 64);
    }

    @Test
    void aRecheckMeasuresEachSuspectWithSeveralOthers() {
        Set<String> suspects = Set.copyOf(FabricModel.hosts(30));
        Simulation cluster = new Simulation(34, 1, 1)
                .paired(Pairing.USUAL.focusedOn(suspects))
                .slow(0.5, shot -> shot.involves("n7"));

        assertThat(cluster.blame()).containsExactly("node-slow n7 mlx5_0");
        assertThat(suspects)
                .allSatisfy(suspect -> assertThat(screenings(
                                cluster, hosts -> hosts.get(0).equals(suspect) && !suspects.contains(hosts.get(1))))
                        .isGreaterThanOrEqualTo(3));
    }

    @Test
    void aSweepThatIsCutShortClearsNobodyAndCanBeResumed() {
        Simulation cluster = new Simulation(8, 2, 1);

        StepConclusion early = cluster.conclusionAfter(5);
        assertThat(early.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(early.findings()).extracting(Finding::code).contains("sweep-incomplete");

        assertThat(cluster.conclusion().verdict()).isEqualTo(Verdict.ACCEPT);
        assertThat(screenings(cluster, hosts -> true)).isEqualTo(2 * 56);
    }

    @Test
    void aResumedSweepForgetsFailuresThatAreMendedAndSaysSo() {
        Simulation cluster = new Simulation(6, 1, 1).slow(0, shot -> shot.involves("n2") && shot.round() < 4);
        cluster.conclusionAfter(4);

        StepConclusion resumed = cluster.conclusion();

        assertThat(resumed.verdict()).isEqualTo(Verdict.ACCEPT);
        assertThat(resumed.checked()).anyMatch(sentence -> sentence.contains("made up for 4 launches"));
    }

    private static long screenings(Simulation cluster, Predicate<List<String>> hosts) {
        return cluster.journal().stream()
                .filter(launch ->
                        !launch.slot().retest() && hosts.test(launch.slot().hosts()))
                .count();
    }
}
