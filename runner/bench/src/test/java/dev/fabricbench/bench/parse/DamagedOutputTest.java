package dev.fabricbench.bench.parse;

import static java.util.Comparator.comparingInt;
import static java.util.function.BinaryOperator.minBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.tool.SavedOutput;
import dev.fabricbench.bench.tool.catalog.Tools;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Real outputs as they arrive when a launch is cut off, or when a log has been through other hands. */
class DamagedOutputTest {
    private static final String WARNING =
            "[node1:04711] 3 more processes have sent help message help-mpi-btl-base.txt / 2 4";

    @Provide
    Arbitrary<Tuple.Tuple2<Samples.Saved, Integer>> places() {
        return Arbitraries.of(Samples.all())
                .flatMap(saved -> Arbitraries.integers()
                        .between(0, saved.text().length())
                        .withDistribution(RandomDistribution.uniform())
                        .map(place -> Tuple.of(saved, place)));
    }

    @Property(tries = 2000, seed = "6")
    void aPrefixNeverYieldsAWrongNumber(@ForAll("places") Tuple.Tuple2<Samples.Saved, Integer> cut) {
        checkPrefix(cut.get1(), cut.get1().parse(cut.get1().text()), cut.get2());
    }

    @Test
    @Tag("full")
    void noPrefixOfEachToolsShortestWholeOutputYieldsAWrongNumber() {
        Map<String, Samples.Saved> shortest = Samples.all().stream()
                .filter(saved -> saved.parse(saved.text()).complete())
                .collect(toMap(
                        Samples.Saved::tool,
                        saved -> saved,
                        minBy(comparingInt(saved -> saved.text().length()))));

        assertThat(shortest).containsOnlyKeys(Tools.names());
        for (Samples.Saved saved : shortest.values()) {
            ParsedOutput whole = saved.parse(saved.text());
            IntStream.range(0, saved.text().length()).forEach(length -> checkPrefix(saved, whole, length));
        }
    }

    @Property(tries = 300, seed = "7")
    void aWarningBetweenLinesChangesNoFigure(@ForAll("places") Tuple.Tuple2<Samples.Saved, Integer> place) {
        Samples.Saved saved = place.get1();
        Assume.that(!saved.name().contains("json"));
        int lineStart = saved.text().lastIndexOf('\n', place.get2() - 1) + 1;

        ParsedOutput parsed = saved.parse(new StringBuilder(saved.text())
                .insert(lineStart, WARNING + "\n")
                .toString());

        assertThat(parsed.samples()).isEqualTo(saved.parse(saved.text()).samples());
    }

    @Test
    void windowsLineEndsAByteOrderMarkAndTrailingSpaceChangeNothing() {
        assertThat(Samples.all())
                .allSatisfy(saved -> assertThat(
                                saved.parse("\ufeff" + saved.text().replace("\n", "  \r\n")))
                        .as(saved.name())
                        .isEqualTo(saved.parse(saved.text())));
    }

    @Test
    void spacesThatABrowserHasMadeUnbreakableChangeNothing() {
        assertThat(Samples.ours())
                .allSatisfy(saved -> assertThat(saved.parse(saved.text().replace(' ', '\u00a0')))
                        .as(saved.name())
                        .isEqualTo(saved.parse(saved.text())));
    }

    @Test
    void aCutKeepsTheWholeRowsBeforeIt() {
        String text = Samples.read("lab/imb-no-such-interface.txt");

        ParsedOutput parsed = Tools.named("imb")
                .reader()
                .read(text.substring(0, text.indexOf("0.43") + "0.4".length()), ParseHints.NONE);

        assertThat(parsed.complete()).isFalse();
        assertThat(parsed.samples()).extracting(Sample::bytes).containsExactly(0L, 0L, 1L, 1L);
    }

    @Test
    void endlessLinesAreSkipped() {
        String noise = "1 ".repeat(500_000) + "\n" + "a".repeat(1_000_000) + "\n";

        assertThat(Tools.names())
                .allSatisfy(tool -> assertThat(Tools.named(tool)
                                .reader()
                                .read(noise, ParseHints.NONE)
                                .samples())
                        .isEmpty());
    }

    @Provide
    Arbitrary<String> mixtures() {
        List<String> lines = Stream.concat(
                        Samples.ours().stream().map(Samples.Saved::text), Stream.of(Samples.read("made/failures.txt")))
                .flatMap(String::lines)
                .distinct()
                .toList();
        Arbitrary<List<String>> excerpt = Arbitraries.integers()
                .between(0, lines.size() - 1)
                .withDistribution(RandomDistribution.uniform())
                .map(first -> lines.subList(first, Math.min(lines.size(), first + 12)));
        return Combinators.combine(
                        excerpt.list().ofMaxSize(5),
                        Arbitraries.of("\n", "\n", "\nalder: ", "\n[3] ", "\n{\"log\":", " "))
                .as((excerpts, joint) -> excerpts.stream().flatMap(List::stream).collect(joining(joint)));
    }

    @Property(tries = 300, seed = "8")
    void anyMixtureOfLogsIsReadAndGivesOnlyFiniteFigures(@ForAll("mixtures") String text) {
        ParsedOutput parsed = SavedOutput.of(Tools.ALL, text).parsed();

        assertThat(parsed.samples()).allMatch(sample -> Double.isFinite(sample.value()) && sample.value() >= 0);
        assertThat(parsed.runs().stream().mapToInt(ParsedOutput.Extent::samples).sum())
                .isEqualTo(parsed.samples().size());
    }

    private static void checkPrefix(Samples.Saved saved, ParsedOutput whole, int length) {
        ParsedOutput prefix = saved.parse(saved.text().substring(0, length));

        assertThat(numbers(prefix.samples())).as("%s cut at %d", saved, length).isSubsetOf(numbers(whole.samples()));
        // These tools print no closing line, so a cut between two rows cannot be seen.
        if (prefix.complete() && !Set.of("osu", "pdsh").contains(saved.tool())) {
            assertThat(answers(prefix)).as("%s cut at %d", saved, length).isEqualTo(answers(whole));
        }
    }

    private static Set<List<Object>> answers(ParsedOutput parsed) {
        return numbers(parsed.samples().stream()
                .filter(sample -> sample.role() == Sample.Role.PRIMARY)
                .toList());
    }

    private static Set<List<Object>> numbers(List<Sample> samples) {
        return samples.stream()
                .map(sample -> Arrays.<Object>asList(sample.bytes(), sample.metric(), sample.value()))
                .collect(toSet());
    }
}
