package dev.fabricbench.bench.sweep.isolation;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Examines the ends that have been both good and slow, with several partners. Such an end may be intermittent, have
 * gone bad, lie behind some slow routes, suffer from its own other rails, or have been unlucky.
 *
 * @param blamed the hosts that are at fault already, on any rail
 * @param ends how many the whole sweep has
 */
record UnsteadyNodeCheck(Scoreboard board, Map<String, Fault.Kind> blamed, Retest.Company company, int ends) {
    /** So many slow launches in a row show a node that has gone bad, and so many good ones that it is good alone. */
    private static final int STREAK = 8;

    /** With so many good launches side by side, the load of the others cannot be what slows it. */
    private static final int GOOD_UNDER_LOAD = 20;

    private static final int MOST_RETESTS = 40;

    void examine() {
        List<End> suspects = board.ends().stream()
                .filter(end -> board.isGood(end) && board.open(board.of(end)).size() >= 2)
                .map(end -> EndRecord.of(board, end))
                .sorted(comparing((EndRecord record) ->
                                !blamed.containsKey(record.end().host()))
                        .thenComparingDouble(record -> -record.slow() / Math.sqrt(record.all() + 1.0)))
                .map(EndRecord::end)
                .toList();
        // The worst goes first, and may explain the slow readings of those after it.
        DipCount dips = new DipCount(board);
        for (End end : suspects) {
            EndRecord record = EndRecord.of(board, end);
            Chance chance = dips.beside(end.host(), ends);
            if (record.slowPartners().size() >= 2 && !isCleared(record, chance)) {
                examine(record, chance);
                board.suspect(end);
                dips.remove(board.open(board.of(end)));
                board.explain(board.of(end));
            }
        }
    }

    private boolean isCleared(EndRecord record, Chance chance) {
        return record.good() >= PairCheck.goodNeeded(board, record.slow()) && !record.isSuspicious(chance);
    }

    private void examine(EndRecord record, Chance chance) {
        End end = record.end();
        Fault.Kind known = blamed.get(end.host());
        Optional<Fault.Kind> kind = known != null ? Optional.of(known) : judge(record, chance);
        if (kind.isPresent()) {
            if (known == null || record.isSuspicious(chance)) {
                board.report(kind.get(), List.of(end.host()), evidence(end, kind.get()));
                blamed.putIfAbsent(end.host(), kind.get());
            }
            return;
        }
        boolean goodAlone = record.slowAlone() == 0 && record.isSuspicious(chance);
        if (goodAlone && record.goodAlone() >= STREAK / 2 + onAllRails(end).size() && mayBeHostLimit(record)) {
            retest(record, new Partners(board, end).good(), Retest.Company.ALL_RAILS);
        } else if (goodAlone && record.goodAlone() >= 2 * STREAK) {
            board.report(Fault.Kind.SUSPECT, List.of(end.host()), board.of(end));
        } else {
            // Former partners of both kinds show whether it changes with time or with the partner. They take turns by
            // the Thue-Morse sequence, which is fair to both and cannot keep step with a fault that has a period.
            boolean withSlow = Integer.bitCount(record.slowAlone() + record.goodAlone()) % 2 == 0;
            retest(record, new Partners(board, end).formerly(withSlow), company);
        }
    }

    private Optional<Fault.Kind> judge(EndRecord record, Chance chance) {
        int slowAlone = record.slowAlone();
        int goodAlone = record.goodAlone();
        List<Reading> together = onAllRails(record.end());
        if (slowAlone == 0 && together.size() > STREAK / 2 && together.stream().allMatch(board::isSlow)) {
            return Optional.of(Fault.Kind.HOST_LIMIT);
        }
        // Slow spells can follow the choice of partners by luck, but hardly on a second node too.
        int enough = blamed.containsValue(Fault.Kind.ROUTES) ? STREAK / 2 : STREAK;
        if (record.changingPartners() == 0 && slowAlone >= enough && goodAlone >= enough) {
            return Optional.of(Fault.Kind.ROUTES);
        }
        if (record.changingPartners() < 2 || !chance.isSignificant(record.slow(), record.all())) {
            return Optional.empty();
        }
        if (record.slowOfLate() >= STREAK && goodAlone == 0) {
            return Optional.of(Fault.Kind.NODE).filter(node -> slowAlone >= SteadyNodeCheck.CONFIRMATIONS);
        }
        boolean byRetests = slowAlone >= 2 && goodAlone >= 1;
        boolean byLongSweep = record.good() - goodAlone >= GOOD_UNDER_LOAD
                && company != Retest.Company.NONE
                && chance.isOverwhelming(record.slow(), record.all());
        return Optional.of(Fault.Kind.INTERMITTENT).filter(intermittent -> byRetests || byLongSweep);
    }

    private boolean mayBeHostLimit(EndRecord record) {
        return record.against().stream().allMatch(reading -> reading.load().rails() > 1)
                && onAllRails(record.end()).stream().allMatch(board::isSlow);
    }

    private List<Reading> onAllRails(End end) {
        return board.ofAllRails().stream()
                .filter(reading -> board.ends(reading.pair()).contains(end))
                .filter(reading -> board.isGood(board.partner(end, reading)))
                .toList();
    }

    private List<Reading> evidence(End end, Fault.Kind kind) {
        return Stream.concat(
                        board.of(end).stream().filter(reading -> !board.isExplained(reading)),
                        kind == Fault.Kind.HOST_LIMIT ? onAllRails(end).stream() : Stream.empty())
                .toList();
    }

    private void retest(EndRecord record, List<Pair> choices, Retest.Company beside) {
        End end = record.end();
        // A fault that has shown itself alone is worth the time that it takes to pin it down.
        boolean recurs = record.slowAlone() >= SteadyNodeCheck.CONFIRMATIONS;
        if (!choices.isEmpty() && board.attempts(end) < MOST_RETESTS * (recurs ? 2 : 1)) {
            board.retest(choices, beside);
        }
        board.report(Fault.Kind.SUSPECT, List.of(end.host()), board.of(end));
    }
}
