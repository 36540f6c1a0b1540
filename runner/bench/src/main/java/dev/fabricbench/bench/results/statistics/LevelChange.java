package dev.fabricbench.bench.results.statistics;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A series that leaves one level for another, at once or by degrees. Places count from 0.
 *
 * @param from the last place at the old level
 * @param to the first place at the new level
 */
public record LevelChange(int from, int to, double before, double after) {
    /** With fewer values their noise is not known. */
    public static final int FEWEST = 5;

    private static final double OUTLIER_SCORE = 3.5;
    /** By how many times the variance a ramp must fit better than a step, having one more free end. */
    private static final double RAMP_ADVANTAGE = 5;

    private record Fit(LevelChange change, double residue, double score) {}

    public boolean isStep() {
        return to == from + 1;
    }

    /**
     * The changes that noise does not explain, in their order.
     *
     * @param risk the chance of finding a fall, or a rise, in values that have neither
     */
    public static List<LevelChange> in(double[] values, double risk) {
        return values.length < FEWEST ? List.of() : within(withoutOutliers(values), 0, values.length, risk);
    }

    /** After the strongest change, the stretches before and after it are searched for further ones. */
    private static List<LevelChange> within(double[] values, int start, int end, double risk) {
        if (end - start < FEWEST) {
            return List.of();
        }
        // A rise and a later fall can cancel in the whole series, and the recent one matters.
        Optional<LevelChange> found = strongest(values, start, end, 0.75 * risk)
                .or(() -> end - start < 3 * FEWEST
                        ? Optional.empty()
                        : strongest(values, (start + end) / 2, end, 0.25 * risk));
        return found.map(change -> Stream.of(
                                within(values, start, change.from + 1, risk / 2),
                                List.of(change),
                                within(values, change.to, end, risk / 2))
                        .flatMap(List::stream)
                        .toList())
                .orElse(List.of());
    }

    /** Fits every step and every ramp by least squares. Neighbouring fits are alike, so they count as one test a value. */
    private static Optional<LevelChange> strongest(double[] values, int start, int end, double risk) {
        int count = end - start;
        // A level that only one run has seen may be an accident of that run.
        Fit step = best(IntStream.range(start + 1, end - 2).mapToObj(from -> fit(values, start, end, from, from + 1)));
        Fit ramp = best(IntStream.range(start, end - 3)
                .boxed()
                .flatMap(from -> IntStream.range(from + 3, end).mapToObj(to -> fit(values, start, end, from, to))));
        Fit chosen = step.residue - ramp.residue > RAMP_ADVANTAGE * ramp.residue / (count - 2) ? ramp : step;
        double needed = new Shift(0, 1, count - 2).margin(risk / count);
        return Optional.of(chosen.change).filter(change -> Math.max(step.score, ramp.score) > needed);
    }

    private static Fit best(Stream<Fit> fits) {
        return fits.min(Comparator.comparingDouble(Fit::residue)).orElseThrow();
    }

    private static Fit fit(double[] values, int start, int end, int from, int to) {
        int count = end - start;
        IntToDoubleFunction progress = place -> Math.max(0, Math.min(1, (double) (place - from) / (to - from)));
        double meanProgress = IntStream.range(start, end).mapToDouble(progress).sum() / count;
        double mean = Arrays.stream(values, start, end).sum() / count;
        double xx = 0;
        double xy = 0;
        double yy = 0;
        for (int place = start; place < end; place++) {
            double x = progress.applyAsDouble(place) - meanProgress;
            double y = values[place] - mean;
            xx += x * x;
            xy += x * y;
            yy += y * y;
        }
        double size = xy / xx;
        // The floor keeps rounding from being taken for a change in values that are all the same.
        double residue = Math.max(yy - size * xy, 1e-18);
        double before = mean - size * meanProgress;
        return new Fit(
                new LevelChange(from, to, before, before + size),
                residue,
                Math.abs(size) * Math.sqrt(xx * (count - 2) / residue));
    }

    /** A value that is far from both its neighbours is replaced by the nearer; at the ends, by Tukey's rule. */
    private static double[] withoutOutliers(double[] values) {
        int last = values.length - 1;
        double noise = Medians.spread(IntStream.range(0, last)
                        .mapToObj(place -> values[place + 1] - values[place])
                        .toList())
                / Math.sqrt(2);
        double[] clean = values.clone();
        for (int place = 1; place < last; place++) {
            clean[place] = unlessFar(values[place], values[place - 1], values[place + 1], noise);
        }
        clean[0] = unlessFar(values[0], clean[1], 3 * clean[1] - 2 * clean[2], noise);
        clean[last] = unlessFar(values[last], clean[last - 1], 3 * clean[last - 1] - 2 * clean[last - 2], noise);
        return clean;
    }

    private static double unlessFar(double value, double one, double other, double noise) {
        double middle = Medians.of(List.of(value, one, other));
        return Math.abs(value - middle) > OUTLIER_SCORE * noise ? middle : value;
    }
}
