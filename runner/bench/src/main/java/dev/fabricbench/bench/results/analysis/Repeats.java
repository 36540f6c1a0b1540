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
    private boolean strayed;
    private int failed;

    private static final class Values {
        private final boolean secondary;
        private final @Nullable Double linkFactor;
        private final Level level;
        private final LaunchValues kept = new LaunchValues();
        private boolean suspect;

        Values(Sample first) {
            secondary = first.role() != Sample.Role.PRIMARY;
            linkFactor = first.linkFactor();
            level = first.level();
        }

        /** A launch can print several iterations of a figure, and counts once. */
        void add(Launch launch, List<Sample> samples, int most) {
            kept.add(
                    Medians.of(samples.stream().map(Sample::value).toList()),
                    launch.slot().block(),
                    most);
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

    /** Of each figure, about {@code most} values are kept. */
    void add(Launch succeeded, int most) {
        proof = proof.and(succeeded.evidence().proof());
        succeeded.samples().stream()
                .collect(groupingBy(Sample::figure, LinkedHashMap::new, toList()))
                .forEach((figure, samples) -> figures.computeIfAbsent(figure, first -> new Values(samples.get(0)))
                        .add(succeeded, samples, most));
    }

    /** Counts a launch that gave no number, and that no later one will make up for. */
    void writeOff(Launch unfinished) {
        strayed |= hasStrayed(unfinished);
        failed += unfinished.failed() ? 1 : 0;
    }

    Stream<Series> series(List<Launch> unfinished, @Nullable Double linkRate) {
        Proof ofAll = strayed || unfinished.stream().anyMatch(Repeats::hasStrayed) ? Proof.CONTRADICTED : proof;
        int allFailed =
                failed + (int) unfinished.stream().filter(Launch::failed).count();
        return figures.entrySet().stream()
                .map(entry -> series(entry.getKey(), entry.getValue(), ofAll, allFailed, linkRate));
    }

    /** A launch that gave no number has nothing to prove, but can still show that the path is wrong. */
    private static boolean hasStrayed(Launch unfinished) {
        return unfinished.evidence().proof() == Proof.CONTRADICTED;
    }

    private Series series(Figure figure, Values of, Proof proof, int failed, @Nullable Double linkRate) {
        List<Double> values = of.kept.values();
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
        return new Series(measurement, of.kept.blocks());
    }
}
