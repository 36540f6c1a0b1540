package dev.fabricbench.bench.results.analysis;

import static java.util.stream.Collectors.groupingBy;

import dev.fabricbench.bench.results.Comparison;
import dev.fabricbench.bench.results.Interval;
import dev.fabricbench.bench.results.MeasuredFigure;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.statistics.BlockBootstrap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One figure on a path and on the baseline, from the same hosts. */
record BaselineComparison(Series contender, Series baseline) {
    private static final String USUAL_BASELINE = "tcp";

    /** The baseline is {@code tcp} if it was measured, else the last path listed. */
    static List<BaselineComparison> among(List<Series> all) {
        List<Series> series =
                all.stream().filter(one -> !one.measurement().retest()).toList();
        List<String> paths =
                series.stream().map(one -> one.measurement().path()).distinct().toList();
        if (paths.size() < 2) {
            return List.of();
        }
        String baseline = paths.contains(USUAL_BASELINE) ? USUAL_BASELINE : paths.get(paths.size() - 1);
        Map<MeasuredFigure, List<Series>> baselines = series.stream()
                .filter(one -> one.measurement().path().equals(baseline))
                .collect(groupingBy(BaselineComparison::onAnyPath));
        return series.stream()
                .filter(one -> !one.measurement().path().equals(baseline))
                .flatMap(one -> baselines.getOrDefault(onAnyPath(one), List.of()).stream()
                        .limit(1)
                        .map(other -> new BaselineComparison(one, other)))
                .filter(BaselineComparison::hasRatio)
                .toList();
    }

    private static MeasuredFigure onAnyPath(Series series) {
        Measurement measurement = series.measurement();
        return new MeasuredFigure(measurement.step(), measurement.key().onAnyPath(), measurement.figure());
    }

    Proof proof() {
        return contender.measurement().proof().and(baseline.measurement().proof());
    }

    Comparison compare(long seed) {
        Measurement measured = contender.measurement();
        Optional<Interval> interval = measured.metric().higherIsBetter()
                ? BlockBootstrap.ratio(contender.byBlock(), baseline.byBlock(), seed)
                : BlockBootstrap.ratio(baseline.byBlock(), contender.byBlock(), seed);
        return new Comparison(
                measured.step(),
                measured.tool(),
                measured.benchmark(),
                measured.key(),
                measured.bytes(),
                measured.metric(),
                measured.variant(),
                baseline.measurement().path(),
                measured.metric()
                        .speedup(measured.median(), baseline.measurement().median()),
                interval.map(Interval::low).orElse(null),
                interval.map(Interval::high).orElse(null));
    }

    /** From the least to the greatest speedup that any launch of the one has over any of the other. */
    Interval range() {
        Metric metric = contender.measurement().metric();
        Interval values = Interval.spanning(contender.measurement().launches());
        Interval others = Interval.spanning(baseline.measurement().launches());
        return Interval.spanning(
                List.of(metric.speedup(values.low(), others.high()), metric.speedup(values.high(), others.low())));
    }

    /** Tools round tiny figures to zero. */
    private boolean hasRatio() {
        return Stream.of(contender, baseline)
                .flatMap(series -> series.measurement().launches().stream())
                .allMatch(value -> value > 0);
    }
}
