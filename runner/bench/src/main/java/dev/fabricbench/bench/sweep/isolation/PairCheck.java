package dev.fabricbench.bench.sweep.isolation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Examines the slow readings that no node and no switch explains: each is a slow link, or else a dip by chance. */
record PairCheck(
        Scoreboard board, Map<String, Fault.Kind> blamed, Retest.Company company, int ends, DipCount dipCount) {
    /** So many good launches for one slow one rule out a node that is slow half the time. */
    private static final int GOOD_FOR_ONE_SLOW = 9;

    /** The rounds of a small sweep follow each other too quickly to be independent, and more of them cost little. */
    private static final int GOOD_FOR_ONE_SLOW_IN_A_SMALL_SWEEP = 12;

    private static final int SMALL_SWEEP = 32;
    private static final int GOOD_FOR_EACH_MORE = 4;
    private static final int GOOD_FOR_EACH_MORE_IN_A_SMALL_SWEEP = 6;
    private static final int REPEATS_OF_A_DIP = 2;

    /** How many good readings it takes to put so many slow ones of an end down to chance. */
    static int goodNeeded(Scoreboard board, int slow) {
        return board.rail().hosts().size() <= SMALL_SWEEP
                ? GOOD_FOR_ONE_SLOW_IN_A_SMALL_SWEEP + GOOD_FOR_EACH_MORE_IN_A_SMALL_SWEEP * (slow - 1)
                : GOOD_FOR_ONE_SLOW + GOOD_FOR_EACH_MORE * (slow - 1);
    }

    void examine() {
        List<Reading> dips = new ArrayList<>();
        for (List<Reading> slow : board.ofEachPair()
                .map(board::open)
                .filter(open -> !open.isEmpty())
                .toList()) {
            Pair pair = slow.get(0).pair();
            if (pair.hosts().stream().anyMatch(blamed::containsKey)) {
                continue;
            }
            if (isChance(pair, slow.size())) {
                dips.addAll(slow);
            } else if (slow.size() == 1) {
                repeat(pair, company == Retest.Company.NONE ? company : Retest.Company.MANY);
            } else {
                Fault.Kind kind = new LinkCheck(board, pair, slow, chance(pair), company).examine();
                board.report(kind, hosts(pair), board.of(pair));
            }
        }
        if (!dips.isEmpty()) {
            long all = board.passes() + dips.size();
            board.report(
                    Scoreboard.exceedsChance(dips.size(), all) ? Fault.Kind.SCATTERED : Fault.Kind.DIPS,
                    List.of(),
                    dips);
        }
    }

    private boolean isChance(Pair pair, int slow) {
        int good = board.passes(pair);
        return slow == 1
                ? good >= REPEATS_OF_A_DIP
                        && board.ends(pair).stream().allMatch(end -> board.passes(end) >= goodNeeded(board, 1))
                : good >= goodNeeded(board, slow) && !chance(pair).isSuspicious(slow, slow + good);
    }

    private void repeat(Pair pair, Retest.Company beside) {
        if (board.mayRepeat(pair)) {
            board.retest(List.of(pair), beside);
        }
        board.report(Fault.Kind.SUSPECT, hosts(pair), board.of(pair));
    }

    private Chance chance(Pair pair) {
        return dipCount.beside(pair.first(), ends);
    }

    private List<String> hosts(Pair pair) {
        return board.rail().ordered(pair).hosts();
    }
}
