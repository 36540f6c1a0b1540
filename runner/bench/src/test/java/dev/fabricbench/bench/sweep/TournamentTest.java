package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.sweep.isolation.Pair;
import dev.fabricbench.bench.sweep.isolation.Rail;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TournamentTest {
    @Property(tries = 150)
    void everyPairMeetsOnceInEachDirectionAndNoHostTwiceInARound(
            @ForAll @IntRange(min = 2, max = 70) int count,
            @ForAll @IntRange(min = 1, max = 40) int concurrent,
            @ForAll boolean oneWay,
            @ForAll long seed) {
        List<String> hosts = FabricModel.hosts(count);

        List<List<Pair>> rounds = rounds(hosts, new Pairing(Pairing.UNLIMITED, concurrent, 0.2), oneWay, seed);

        assertThat(rounds).allSatisfy(round -> {
            assertThat(round).hasSizeBetween(1, concurrent);
            assertThat(round.stream().flatMap(pair -> pair.hosts().stream()).distinct())
                    .hasSize(2 * round.size());
        });
        List<Pair> pairs = rounds.stream().flatMap(List::stream).toList();
        int expected = count * (count - 1) / (oneWay ? 1 : 2);
        assertThat(pairs).hasSize(expected);
        assertThat(pairs.stream()
                        .map(pair -> oneWay ? pair : Set.copyOf(pair.hosts()))
                        .distinct())
                .hasSize(expected);
    }

    @Property(tries = 100)
    void needsNoMoreRoundsThanItMust(@ForAll @IntRange(min = 2, max = 130) int count, @ForAll long seed) {
        assertThat(rounds(FabricModel.hosts(count), Pairing.ALL, false, seed))
                .hasSize(count % 2 == 0 ? count - 1 : count);
    }

    @Property(tries = 150)
    void aSampleGivesEveryHostItsPartners(
            @ForAll @IntRange(min = 2, max = 130) int count,
            @ForAll @IntRange(min = 1, max = 12) int partners,
            @ForAll long seed) {
        List<String> hosts = FabricModel.hosts(count);

        List<Pair> pairs = rounds(hosts, new Pairing(partners, Pairing.UNLIMITED, 0.2), false, seed).stream()
                .flatMap(List::stream)
                .toList();

        assertThat(pairs).doesNotHaveDuplicates();
        Map<String, Long> met = pairs.stream()
                .flatMap(pair -> pair.hosts().stream())
                .collect(groupingBy(Function.identity(), counting()));
        assertThat(met).containsOnlyKeys(hosts);
        assertThat(met.values()).allMatch(others -> others >= Math.min(partners, count - 1) && others <= partners + 1);
    }

    private static List<List<Pair>> rounds(List<String> hosts, Pairing pairing, boolean oneWay, long seed) {
        Rail rail =
                new Simulation(hosts.size(), 1, seed).plan().cluster().rails().get(0);
        return new SweepDesign(hosts, pairing, Optional.empty(), oneWay)
                .rounds(rail, seed)
                .toList();
    }
}
