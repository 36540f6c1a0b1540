package dev.fabricbench.bench.results.analysis;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Interval;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The launches of a step that repeat one another, reduced to their values. */
final class Repeats {
    private final Launch.Slot slot;
    private final Map<Figure, Values> figures = new LinkedHashMap<>(2);
    private Proof proof = Proof.PROVEN;

    private static final class Values {
        private final boolean secondary;
        private final @Nullable Double linkFactor;
        private final Level level;
        private double[] values = new double[1];
        private int[] blocks = new int[1];
        private int count;
        private boolean suspect;

        Values(Sample first) {
            secondary = first.role() != Sample.Role.PRIMARY;
            linkFactor = first.linkFactor();
            level = first.level();
        }

        /** A launch can print several iterations of a figure, and counts once. */
        void add(Launch launch, List<Sample> samples) {
            if (count == values.length) {
                values = Arrays.copyOf(values, 2 * count);
                blocks = Arrays.copyOf(blocks, 2 * count);
            }
            values[count] = Medians.of(samples.stream().map(Sample::value).toList());
            blocks[count++] = launch.slot().block();
            suspect |= launch.ending().suspect() != null;
        }
    }

    /** The slot is one that stands for all of them. */
    Repeats(Launch.Slot slot) {
        this.slot = slot;
    }

    Launch.Slot slot() {
        return slot;
    }

    void add(Launch succeeded) {
        proof = proof.and(succeeded.evidence().proof());
        succeeded.samples().stream()
                .collect(groupingBy(Sample::figure, LinkedHashMap::new, toList()))
                .forEach((figure, samples) -> figures.computeIfAbsent(figure, first -> new Values(samples.get(0)))
                        .add(succeeded, samples));
    }

    /** A launch that gave no number has nothing to prove, but can still show that the path is wrong. */
    Stream<Series> series(List<Launch> unfinished, @Nullable Double linkRate) {
        boolean strayed =
                unfinished.stream().anyMatch(launch -> launch.evidence().proof() == Proof.CONTRADICTED);
        int failed = (int) unfinished.stream().filter(Launch::failed).count();
        return figures.entrySet().stream()
                .map(entry -> series(
                        entry.getKey(), entry.getValue(), strayed ? Proof.CONTRADICTED : proof, failed, linkRate));
    }

    private Series series(Figure figure, Values of, Proof proof, int failed, @Nullable Double linkRate) {
        List<Double> values = Arrays.stream(of.values, 0, of.count).boxed().toList();
        Optional<Interval> interval = Medians.interval(values);
        int ranks = requireNonNullElse(figure.ranks(), slot.ranks());
        Measurement measurement = new Measurement(
                slot.step(),
                slot.tool(),
                figure.benchmark(),
                slot.key().withRanks(ranks),
                proof,
                figure.bytes(),
                figure.metric(),
                figure.variant(),
                values,
                Medians.of(values),
                interval.map(Interval::low).orElse(null),
                interval.map(Interval::high).orElse(null),
                of.secondary,
                Medians.outliers(values),
                failed,
                of.suspect,
                slot.retest(),
                of.linkFactor == null || linkRate == null || linkRate <= 0 ? null : of.linkFactor * linkRate,
                of.level);
        return new Series(
                measurement, Arrays.stream(of.blocks, 0, of.count).boxed().toList());
    }
}
