package dev.fabricbench.bench.report.content;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.matrix.Combination;
import dev.fabricbench.bench.results.Interval;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.statistics.Shift;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The combinations of a matrix that ran on one path and as many nodes, from the best to the worst.
 *
 * @param risk with which either end of one comparison may be wrong
 */
public record Ranking(List<Measurement> entries, double risk) {
    /** That any difference which a step's rankings show is not there. */
    public static final double OVERALL_RISK = 0.05;

    private static final double MORE_THAN_ONE_STEP = 1.25;
    private static final double ABOVE_LINK = 1.02;
    private static final double FULL_LINK = 0.95;

    /**
     * Any entry could have come out on top, so the risk is shared among all ordered pairs of all the rankings.
     *
     * @param fields each with the entries of one ranking
     */
    public static List<Ranking> of(Collection<List<Measurement>> fields) {
        long pairs = fields.stream()
                .mapToLong(field -> (long) field.size() * (field.size() - 1))
                .sum();
        Comparator<Measurement> bestFirst =
                Comparator.comparingDouble(entry -> entry.metric().higherIsBetter() ? -entry.median() : entry.median());
        return fields.stream()
                .filter(field -> field.size() > 1)
                .map(field -> new Ranking(field.stream().sorted(bestFirst).toList(), OVERALL_RISK / pairs))
                .toList();
    }

    public Measurement best() {
        return entries.get(0);
    }

    /** The best, if it is shown to be ahead of every other, and there is no flaw in it. */
    public Optional<Measurement> winner() {
        return level().isEmpty() && flaw().isEmpty() ? Optional.of(best()) : Optional.empty();
    }

    /** Why the best's figure may flatter it, however far ahead it is. */
    public Optional<String> flaw() {
        Measurement best = best();
        if (best.failed() > 0) {
            return Optional.of(best.failed() + " of its launches failed");
        }
        if (best.suspect()) {
            return Optional.of("some of its launches are suspect");
        }
        if (shareOfLink(best) > ABOVE_LINK && shareOfLink(entries.get(1)) >= FULL_LINK) {
            return Optional.of(
                    "it is above the link's rate, which only buffers allow, and the next fills the link too");
        }
        return best.proofToJudgeBy() != Proof.PROVEN
                        && entries.stream().anyMatch(entry -> entry.proof() == Proof.PROVEN)
                ? Optional.of("its path is not proven, so its lead may come from another network")
                : Optional.empty();
    }

    /** The others that the best is not shown to be ahead of. */
    public List<Measurement> level() {
        return entries.stream().skip(1).filter(entry -> !isBehind(entry)).toList();
    }

    /** The settings that the best and all that are level with it share, and that some which are behind lack. */
    public Combination decided() {
        if (flaw().isPresent()) {
            return Combination.NONE;
        }
        List<Measurement> level = level();
        Map<String, String> shared = new HashMap<>(best().parameters());
        shared.entrySet().removeIf(setting -> {
            Predicate<Measurement> has =
                    entry -> setting.getValue().equals(entry.parameters().get(setting.getKey()));
            return !level.stream().allMatch(has) || entries.stream().allMatch(has);
        });
        return new Combination(shared);
    }

    public boolean isBehind(Measurement entry) {
        return lead(entry).filter(ratios -> ratios.low() > 1).isPresent()
                && Math.abs(best().median() - entry.median()) > MORE_THAN_ONE_STEP * resolution();
    }

    /**
     * The smallest step between two launches of one combination. A figure with few digits can be rounded the same way
     * in most launches, and then seems to have no noise.
     */
    private double resolution() {
        return entries.stream()
                .flatMapToDouble(entry -> {
                    List<Double> values =
                            entry.launches().stream().distinct().sorted().toList();
                    return IntStream.range(1, values.size())
                            .mapToDouble(place -> values.get(place) - values.get(place - 1));
                })
                .min()
                .orElse(0);
    }

    /** The range for how many times better the best is. Too few launches have none, and neither does a zero. */
    public Optional<Interval> lead(Measurement entry) {
        if (!isComparable(entry) || !isComparable(best())) {
            return Optional.empty();
        }
        Shift shift = entry.metric().higherIsBetter()
                ? Shift.between(entry.launches(), best().launches())
                : Shift.between(best().launches(), entry.launches());
        return Optional.of(shift.ratios(risk));
    }

    private static boolean isComparable(Measurement entry) {
        return entry.launches().size() >= Shift.FEWEST
                && entry.launches().stream().allMatch(value -> value > 0);
    }

    private static double shareOfLink(Measurement entry) {
        return requireNonNullElse(entry.linkShare(), 0.0);
    }
}
