package dev.fabricbench.bench.sweep;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.results.Bound;
import dev.fabricbench.bench.results.Expectation;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The one figure of a path's launches by which its pairs are judged, and the step's bound on it, if there is one. */
record Criterion(Figure figure, Optional<Double> linkFactor, Optional<Bound> bound) {
    /** What a sound link reaches with room to spare, after headers and the start of a short launch. */
    private static final Bound OF_RDMA_LINK = new Bound(Bound.Kind.SHARE_OF_LINK, 0.8, "80% of link");

    /** Smaller messages need not fill a link. */
    private static final long LARGE_MESSAGE = 1 << 20;

    /** The figure of the first expectation that bounds one from its bad side, or else the tool's main figure. */
    static Optional<Criterion> of(String path, List<Sample> samples, List<Expectation> expectations) {
        return expectations.stream()
                .filter(expectation -> !expectation.boundsSpeedup() && allows(expectation.path(), path))
                .flatMap(expectation -> bounded(expectation, samples).stream())
                .findFirst()
                .or(() -> headline(samples).map(figure -> of(figure, samples, Optional.empty())));
    }

    private static Criterion of(Figure figure, List<Sample> samples, Optional<Bound> bound) {
        return new Criterion(
                figure,
                samples.stream()
                        .filter(sample -> sample.figure().equals(figure))
                        .findFirst()
                        .map(Sample::linkFactor),
                bound);
    }

    Reading read(Launch launch) {
        List<Double> values = launch.samples().stream()
                .filter(sample -> sample.figure().equals(figure) && sample.value() > 0)
                .map(Sample::value)
                .toList();
        Proof proof = launch.evidence().proof();
        boolean counts = launch.succeeded() && proof != Proof.CONTRADICTED && !values.isEmpty();
        return new Reading(
                Pair.of(launch.slot().hosts()),
                counts ? figure.metric().speedup(Medians.of(values), 1) : Reading.FAILED,
                launch.slot().retest(),
                proof == Proof.PROVEN,
                launch.raw());
    }

    /** The step's bound, or without one, a share of the rate of an RDMA link. */
    Optional<PassThreshold.Expected> expected(NetworkPath rail) {
        boolean fillsLink =
                rail.transport() == Transport.Kind.RDMA && requireNonNullElse(figure.bytes(), 0L) >= LARGE_MESSAGE;
        Optional<Double> fullLink =
                rail.rate().filter(rate -> rate > 0).flatMap(rate -> linkFactor.map(factor -> factor * rate));
        return bound.or(() -> fillsLink ? Optional.of(OF_RDMA_LINK) : Optional.empty())
                .flatMap(given -> given.kind() == Bound.Kind.SHARE_OF_LINK
                        ? fullLink.map(full -> new PassThreshold.Expected(given.value() * full, given.text()))
                        : Optional.of(new PassThreshold.Expected(
                                figure.metric().speedup(given.value(), 1), "the step's expectation")));
    }

    private static Optional<Criterion> bounded(Expectation expectation, List<Sample> samples) {
        return headline(samples.stream()
                        .filter(sample ->
                                allows(expectation.metric(), sample.metric().name())
                                        && allows(expectation.variant(), sample.variant())
                                        && allows(expectation.bytes(), sample.bytes())
                                        && (expectation.benchmark() == null
                                                || expectation.benchmark().equalsIgnoreCase(sample.benchmark())))
                        .toList())
                .flatMap(figure -> Optional.ofNullable(
                                figure.metric().higherIsBetter() ? expectation.atLeast() : expectation.atMost())
                        .map(bound -> of(figure, samples, Optional.of(bound))));
    }

    /** Bandwidth before other metrics, at the largest size; a latency at the smallest. */
    private static Optional<Figure> headline(List<Sample> samples) {
        return samples.stream()
                .min(Comparator.comparing(Sample::role)
                        .thenComparing(sample -> Metric.STANDARD.indexOf(sample.metric()))
                        .thenComparingLong(sample -> requireNonNullElse(sample.bytes(), 0L)
                                * (sample.metric().equals(Metric.LATENCY) ? 1 : -1)))
                .map(Sample::figure);
    }

    private static boolean allows(@Nullable Object wanted, @Nullable Object actual) {
        return wanted == null || wanted.equals(actual);
    }
}
