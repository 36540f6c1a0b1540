package dev.fabricbench.engine.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class HostPatternsTest {
    private static final String SEED = "20";

    @Property(seed = SEED, tries = 200)
    void operatorsAreThoseOfSetsInAnyOrder(
            @ForAll("hosts") Set<String> a, @ForAll("hosts") Set<String> b, @ForAll("hosts") Set<String> c) {
        Inventory inventory = inventory(Map.of("a", a, "b", b, "c", c));

        assertThat(inventory.select("a:b:!c"))
                .doesNotHaveDuplicates()
                .hasSameElementsAs(inventory.hosts().stream()
                        .filter(host -> (a.contains(host) || b.contains(host)) && !c.contains(host))
                        .toList());
        assertThat(inventory.select("a:&b"))
                .hasSameElementsAs(a.stream().filter(b::contains).toList());
        assertThat(inventory.select("!c,&b,a")).isEqualTo(inventory.select("a:&b:!c"));
    }

    @Property(seed = SEED, tries = 200)
    void aLimitIntersectsAndKeepsTheOrder(@ForAll("hosts") Set<String> a, @ForAll("hosts") Set<String> b) {
        Inventory inventory = inventory(Map.of("a", a, "b", b));

        assertThat(inventory.limitedTo("b").select("a"))
                .isEqualTo(inventory.select("a").stream().filter(b::contains).toList());
    }

    @Property(seed = SEED, tries = 200)
    void subscriptsSplitAGroupWithoutLoss(@ForAll("hosts") Set<String> a, @ForAll @IntRange(max = 12) int last) {
        Inventory inventory = inventory(Map.of("a", a));

        assertThat(inventory.select("a[0:" + last + "]")).hasSize(Math.min(a.size(), last + 1));
        assertThat(inventory.select("a[0:" + last + "]:a[" + (last + 1) + ":]")).isEqualTo(inventory.select("a"));
    }

    @Property(seed = SEED, tries = 200)
    void aRangeNamesEachNumberOnce(
            @ForAll @IntRange(max = 99) int first,
            @ForAll @IntRange(max = 300) int more,
            @ForAll @IntRange(min = 1, max = 9) int step) {
        assertThat(HostNames.expand(
                        "cn[" + padded(first) + ":" + padded(first + more) + ":" + step + "]-ib", Location.of("test")))
                .isEqualTo(IntStream.iterate(first, n -> n <= first + more, n -> n + step)
                        .mapToObj(n -> "cn" + padded(n) + "-ib")
                        .toList());
    }

    @Property(seed = SEED, tries = 2000)
    void anyTextSelectsKnownHostsOrIsRefusedClearly(@ForAll("noise") String pattern) {
        Inventory inventory = inventory(Map.of("a", Set.of("n1", "n2")));
        try {
            assertThat(inventory.select(pattern)).doesNotHaveDuplicates().allMatch(inventory::contains);
        } catch (ProblemException e) {
            assertThat(e).hasMessageStartingWith("the host pattern");
        }
    }

    @Provide
    Arbitrary<Set<String>> hosts() {
        return Arbitraries.integers()
                .between(0, 15)
                .map(number -> "n" + number)
                .set()
                .ofMinSize(1)
                .ofMaxSize(10);
    }

    @Provide
    Arbitrary<String> noise() {
        return Arbitraries.strings().withChars("an012:,!&~*?[]-(\\ ^").ofMaxLength(10);
    }

    private static String padded(int number) {
        return String.valueOf(1000 + number).substring(1);
    }

    private static Inventory inventory(Map<String, Set<String>> groups) {
        Inventory inventory = Inventory.load(List.of());
        for (String group : groups.keySet().stream().sorted().toList()) {
            for (String host : groups.get(group).stream().sorted().toList()) {
                inventory =
                        inventory.edit().addHost(host, List.of(group), Map.of()).finish();
            }
        }
        return inventory;
    }
}
