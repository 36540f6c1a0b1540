package dev.fabricbench.bench.sweep.isolation;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.results.Bound;
import dev.fabricbench.bench.results.Expectation;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A figure of a path's launches by which its pairs are judged, and the step's bound on it, if there is one.
 *
 * @param linkFactor what the figure reads on a full link, in multiples of the link's rate
 */
public record Criterion(Figure figure, Optional<Double> linkFactor, Optional<Bound> bound) {
    /** What a sound link reaches with room to spare, after headers and the start of a short launch. */
    private static final double OF_FULL_LINK = 0.8;

    private static final double OF_SLOW_TCP_LINK = 0.7;

    /** Smaller messages need not fill a link. */
    private static final long LARGE_MESSAGE = 1 << 20;

    /** One for each expectation that bounds a figure from its bad side, or else the tool's main figure. */
    public static List<Criterion> of(String path, List<Sample> samples, List<Expectation> expectations) {
        List<Criterion> bounded = expectations.stream()
                .filter(expectation -> !expectation.boundsSpeedup() && allows(expectation.path(), path))
                .flatMap(expectation -> bounded(expectation, samples).stream())
                .distinct()
                .toList();
        return bounded.isEmpty()
                ? headline(samples).map(sample -> of(sample, Optional.empty())).stream()
                        .toList()
                : bounded;
    }

    public double score(Launch launch) {
        List<Double> values = launch.samples().stream()
                .filter(sample -> sample.figure().equals(figure) && sample.value() > 0)
                .map(Sample::value)
                .toList();
        boolean counts = launch.succeeded() && launch.evidence().proof() != Proof.CONTRADICTED && !values.isEmpty();
        return counts ? figure.metric().speedup(Medians.of(values), 1) : Reading.FAILED;
    }

    /** Whether a score is so near the link's rate that nothing could do much better. */
    public boolean fillsLink(double score, Rail rail) {
        return onFullLink(rail.rate())
                .filter(full -> score >= OF_FULL_LINK * full)
                .isPresent();
    }

    /** A traffic pattern is there to fill the links, whatever their transport. */
    public Optional<PassThreshold.Expected> ofPattern(Rail rail) {
        return bound.isPresent()
                ? expected(rail)
                : onFullLink(rail.rate()).map(rate -> shareOf(rate, OF_FULL_LINK, true));
    }

    Optional<Double> onFullLink(Optional<Double> rate) {
        return rate.flatMap(known -> linkFactor.map(factor -> factor * known));
    }

    /** The step's bound, or without one, the share of its link that a sound pair is sure to reach. */
    Optional<PassThreshold.Expected> expected(Rail rail) {
        Optional<Double> full = onFullLink(rail.rate());
        if (bound.isPresent()) {
            Bound given = bound.get();
            return given.kind() == Bound.Kind.SHARE_OF_LINK
                    ? full.map(rate -> new PassThreshold.Expected(given.value() * rate, given.text(), true))
                    : Optional.of(new PassThreshold.Expected(
                            figure.metric().speedup(given.value(), 1), "the step's expectation", true));
        }
        if (rail.path().transport() == Transport.Kind.RDMA) {
            return full.filter(rate -> requireNonNullElse(figure.bytes(), 0L) >= LARGE_MESSAGE)
                    .map(rate -> shareOf(rate, OF_FULL_LINK, true));
        }
        boolean streams = requireNonNullElse(figure.bytes(), LARGE_MESSAGE) >= LARGE_MESSAGE;
        return full.filter(rate -> streams && rail.isSlowerThanProcessors())
                .map(rate -> shareOf(rate, OF_SLOW_TCP_LINK, false));
    }

    private static PassThreshold.Expected shareOf(double link, double share, boolean underLoad) {
        return new PassThreshold.Expected(share * link, Words.percent(share) + " of link", underLoad);
    }

    private static Criterion of(Sample sample, Optional<Bound> bound) {
        return new Criterion(sample.figure(), Optional.ofNullable(sample.linkFactor()), bound);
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
                .flatMap(sample -> Optional.ofNullable(
                                sample.metric().higherIsBetter() ? expectation.atLeast() : expectation.atMost())
                        .map(bound -> of(sample, Optional.of(bound))));
    }

    /** Bandwidth before other metrics, at the largest size; a latency at the smallest. Of the user's figures, the first. */
    private static Optional<Sample> headline(List<Sample> samples) {
        return samples.stream()
                .min(comparing(Sample::role)
                        .thenComparing(sample ->
                                sample.level() == Level.APPLICATION ? 0 : Metric.STANDARD.indexOf(sample.metric()))
                        .thenComparingLong(sample -> requireNonNullElse(sample.bytes(), 0L)
                                * (sample.metric().equals(Metric.LATENCY) ? 1 : -1)));
    }

    private static boolean allows(@Nullable Object wanted, @Nullable Object actual) {
        return wanted == null || wanted.equals(actual);
    }
}
