package dev.fabricbench.bench.collective;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The search alone, on many seeded clusters. A launch varies by 5%, and one in 20 drops by chance to as low as 30%. */
class SearchTest {
    private static final int CLUSTERS = 1000;

    private final Random random = new Random(15);
    private int rounds;

    @Test
    void chanceBlamesNobody() {
        for (int cluster = 0; cluster < CLUSTERS; cluster++) {
            assertThat(blamed(hosts(3 + random.nextInt(126)), group -> random.nextInt(50) == 0 ? 0 : noisy(1)))
                    .isEmpty();
        }
    }

    @Test
    void namesBadNodesAndNoHealthyOne() {
        int exact = 0;
        for (int cluster = 0; cluster < CLUSTERS; cluster++) {
            List<String> hosts = hosts(8 + random.nextInt(121));
            List<String> shuffled = new ArrayList<>(hosts);
            Collections.shuffle(shuffled, random);
            List<String> bad = shuffled.subList(0, 1 + random.nextInt(3));
            double share = random.nextBoolean() ? 0 : 0.5;

            List<String> blamed = blamed(hosts, group -> noisy(Collections.disjoint(group, bad) ? 1 : share));

            assertThat(bad).containsAll(blamed);
            exact += blamed.size() == bad.size() ? 1 : 0;
        }
        assertThat(exact).isGreaterThanOrEqualTo(CLUSTERS * 90 / 100);
    }

    @Test
    void aSlowUplinkThatNobodyHasDescribedBlamesNoNode() {
        for (int cluster = 0; cluster < CLUSTERS; cluster++) {
            int leaves = 2 + random.nextInt(7);
            int perLeaf = 2 + random.nextInt(15);
            int slow = random.nextInt(leaves);
            boolean interleaved = random.nextBoolean();
            List<String> hosts = hosts(leaves * perLeaf);
            List<String> behind = IntStream.range(0, hosts.size())
                    .filter(place -> (interleaved ? place % leaves : place / perLeaf) == slow)
                    .mapToObj(hosts::get)
                    .toList();

            assertThat(blamed(
                            hosts,
                            group -> noisy(behind.containsAll(group) || Collections.disjoint(group, behind) ? 1 : 0.4)))
                    .as("%s of %s", behind, hosts.size())
                    .isEmpty();
        }
    }

    @Test
    void theRoundsHardlyGrowWithTheCluster() {
        List<String> hosts = hosts(1024);

        assertThat(blamed(hosts, group -> 1)).isEmpty();
        assertThat(rounds).as("healthy").isEqualTo(2);
        assertThat(blamed(hosts, group -> group.contains("n77") || group.contains("n900") ? 0 : 1))
                .containsExactly("n77", "n900");
        assertThat(rounds).as("two nodes that fail").isLessThanOrEqualTo(10);
        assertThat(blamed(hosts, group -> group.contains("n77") && group.size() > 100 ? 0 : 1))
                .containsExactly("n77");
        assertThat(rounds).as("one that breaks large groups only").isLessThanOrEqualTo(40);
    }

    private List<String> blamed(List<String> hosts, ToDoubleFunction<List<String>> speed) {
        Search search = new Search(hosts, Map.of());
        boolean failed = speed.applyAsDouble(hosts) == 0;
        rounds = 0;
        for (Stage stage = search.start(failed, failed); !stage.groups().isEmpty(); ) {
            rounds += stage.rounds().size();
            stage = stage.then()
                    .apply(stage.groups().stream()
                            .map(group -> new GroupResult(group, speed.applyAsDouble(group), false, "", ""))
                            .toList());
        }
        return search.culprits().stream().map(Culprit::host).toList();
    }

    private double noisy(double speed) {
        double dip = random.nextInt(20) == 0 ? 0.3 + 0.7 * random.nextDouble() : 1;
        return speed * dip * (1 + 0.05 * random.nextGaussian());
    }

    private static List<String> hosts(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(number -> "n" + number).toList();
    }
}
