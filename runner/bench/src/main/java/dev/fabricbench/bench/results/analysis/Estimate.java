package dev.fabricbench.bench.results.analysis;

import dev.fabricbench.bench.results.Comparison;
import dev.fabricbench.bench.results.Interval;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Scale;
import dev.fabricbench.bench.results.statistics.Medians;

/**
 * A measurement or a speedup as an expectation sees it.
 *
 * @param spread the 95% interval, or with too few launches for one, their range
 */
record Estimate(double value, Interval spread, int launches, Proof proof, boolean suspect, Scale scale) {
    private static final Scale TIMES = new Scale("x", 1);

    static Estimate of(Measurement measurement) {
        return new Estimate(
                measurement.median(),
                measurement.interval().orElseGet(() -> Interval.spanning(measurement.launches())),
                measurement.launches().size(),
                measurement.proofToJudgeBy(),
                measurement.suspect(),
                measurement.scale());
    }

    static Estimate of(BaselineComparison contest, long seed) {
        Comparison comparison = contest.compare(seed);
        Estimate contender = of(contest.contender().measurement());
        Estimate baseline = of(contest.baseline().measurement());
        return new Estimate(
                comparison.speedup(),
                comparison.interval().orElseGet(contest::range),
                Math.min(contender.launches, baseline.launches),
                contest.proof(),
                contender.suspect || baseline.suspect,
                TIMES);
    }

    /** What the spread is: {@code 95% interval}, {@code range of 4 launches}. */
    String basis() {
        return launches >= Medians.FEWEST_FOR_INTERVAL ? "95% interval" : "range of " + launches + " launches";
    }

    @Override
    public String toString() {
        return scale.format(value).replace(" x", "x")
                + (launches == 1
                        ? " (1 launch)"
                        : " (" + basis() + " " + scale.number(spread.low()) + " to " + scale.number(spread.high())
                                + ")");
    }
}
