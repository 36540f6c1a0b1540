package dev.fabricbench.bench.sweep.isolation;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.commons.statistics.distribution.HypergeometricDistribution;

/**
 * Examines a pair that has been slow more than once. Either node may have slow spells, and repeating only the pair would
 * put all of them on the link. So the pair takes turns with each end's other partners.
 *
 * @param slow the pair's slow readings that nothing else explains, at least two
 */
record LinkCheck(Scoreboard board, Pair pair, List<Reading> slow, Chance chance, Retest.Company company) {
    /** How rarely a node's own slow spells may all fall on one of its pairs. */
    private static final double COINCIDENCE = 1e-3;

    /** With so many good launches of a long sweep, its slow ones need not show again alone. */
    private static final int LONG_RECORD = 40;

    private static final int MOST_RETESTS_OF_AN_END = 120;

    /** Says what is at fault so far, and asks for the next retest while that is in doubt. */
    Fault.Kind examine() {
        List<List<Pair>> turns = new ArrayList<>();
        boolean toldApart = true;
        for (End end : board.ends(pair)) {
            List<Pair> others = new Partners(board, end).goodBeside(pair);
            if (others.isEmpty()) {
                toldApart = false;
            } else if (coincidence(end) > COINCIDENCE) {
                turns.add(others);
            }
        }
        if (turns.isEmpty() && isMoreThanChance()) {
            return toldApart ? Fault.Kind.LINK : Fault.Kind.PAIR;
        }
        if (slow.size() == 2) {
            // Two dips are mostly chance, which only the pair's own good launches can show.
            turns.clear();
        }
        if (turns.isEmpty() || !keepsFailing()) {
            turns.add(List.of(pair));
        }
        if (board.mayRepeat(pair)
                && board.ends(pair).stream().allMatch(end -> board.attempts(end) < MOST_RETESTS_OF_AN_END)) {
            // A fixed order could keep step with a fault that has a period.
            int made = board.ends(pair).stream().mapToInt(board::attempts).sum();
            board.retest(turns.get(new SplittableRandom(made).nextInt(turns.size())), company);
        }
        return Fault.Kind.SUSPECT;
    }

    private boolean isMoreThanChance() {
        int good = board.passes(pair);
        boolean alone = slow.stream().filter(Reading::retest).count() >= SteadyNodeCheck.CONFIRMATIONS;
        return good == 0
                ? alone
                : chance.isOverwhelming(slow.size(), slow.size() + good) && (alone || good >= LONG_RECORD);
    }

    /** Each failure may cost a timeout, so the other partners then supply the rest of the evidence. */
    private boolean keepsFailing() {
        return board.passes(pair) == 0
                && slow.stream().filter(Reading::failed).count() >= 2 + SteadyNodeCheck.CONFIRMATIONS;
    }

    /** How likely the end itself is to have been slow only in this pair, since the two readings that raised the doubt. */
    private double coincidence(End end) {
        List<Reading> since = board.of(end).stream()
                .filter(reading -> reading.round() > slow.get(1).round() && !board.isExplained(reading))
                .toList();
        List<Reading> ofPair =
                since.stream().filter(reading -> reading.pair().equals(pair)).toList();
        int slowSince = board.open(ofPair).size();
        return slowSince == 0
                ? 1
                : HypergeometricDistribution.of(since.size(), ofPair.size(), slowSince)
                        .probability(slowSince);
    }
}
