package dev.fabricbench.bench.sweep.isolation;

import static java.util.Comparator.comparingDouble;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Works out from one rail's readings what to retest next, and what is at fault so far.
 *
 * <p>It goes from the widest explanation to the narrowest: the whole rail, switches, congestion, nodes, single links,
 * and last chance. Each explains some slow readings, and leaves the rest to the next.
 *
 * @param blamed the hosts that are at fault, shared by all rails: one that is needs no retests on the others
 * @param ends how many the whole sweep has
 */
record FaultIsolation(RailReadings sheet, Map<String, Fault.Kind> blamed, int ends) {
    /** How many of the slowest ends of a congested rail are still looked at alone. */
    private static final int EXAMINED_UNDER_CONGESTION = 12;

    Scoreboard examine(PassThreshold threshold) {
        Scoreboard board = new Scoreboard(sheet, threshold);
        if (ReportedRates.explainAllPairs(board)) {
            return board;
        }
        FabricCheck fabric = new FabricCheck(board);
        return switch (fabric.isEvenlySlow()) {
            case YES -> amongThemselves(board);
            case PENDING -> inDoubt(board);
            case NO -> examineParts(board, true);
        };
    }

    private Scoreboard examineParts(Scoreboard board, boolean hasBound) {
        FabricCheck fabric = new FabricCheck(board);
        SwitchCheck switches = new SwitchCheck(board);
        switches.examine();
        boolean widespread = !fabric.slowAllOver().isEmpty();
        switch (fabric.isCongested()) {
            case PENDING -> {
                return inDoubt(board);
            }
            case YES -> {
                // Under congestion some leaves fare worse than others by luck.
                Scoreboard congested = new Scoreboard(sheet, board.threshold());
                explainByCongestion(congested);
                return examineNodes(congested, Retest.Company.NONE);
            }
            case NO -> {
                if (hasBound && fabric.hoversAroundTheBound()) {
                    return amongThemselves(board);
                }
                switches.examineAllUplinks();
            }
        }
        // Suspects side by side could slow each other, where the others did.
        return examineNodes(board, widespread ? Retest.Company.NONE : Retest.Company.FEW);
    }

    private Scoreboard examineNodes(Scoreboard board, Retest.Company company) {
        new SteadyNodeCheck(board, blamed, company).examine();
        new UnsteadyNodeCheck(board, blamed, company, ends).examine();
        new PairCheck(board, blamed, company, ends, new DipCount(board)).examine();
        new EvidenceCheck(board, blamed).examine();
        return board;
    }

    /** On a rail that is slow as a whole, the nodes that are slower still are named too. */
    private Scoreboard amongThemselves(Scoreboard slow) {
        PassThreshold given = slow.threshold();
        Scoreboard board = new Scoreboard(
                sheet, new PassThreshold(given.metric(), PeerLevel.usual(sheet), given.tolerance(), Optional.empty()));
        Scoreboard examined = slow.readings().stream().allMatch(Reading::failed) ? board : examineParts(board, false);
        examined.faults()
                .add(0, new Fault(Fault.Kind.FABRIC, sheet.rail(), sheet.rail().hosts(), slow.readings(), given));
        return examined;
    }

    /** What pairs reach side by side says little of their nodes. The slowest are still measured alone. */
    private static void explainByCongestion(Scoreboard board) {
        List<Reading> shared = board.readings().stream()
                .filter(reading -> reading.load().isShared() && !board.isExplained(reading))
                .toList();
        board.report(
                Fault.Kind.CONGESTION,
                List.of(),
                board.readings().stream()
                        .filter(reading -> !board.isExplained(reading))
                        .toList());
        board.explain(shared);
        board.ends().stream()
                .sorted(comparingDouble(end -> board.of(end).stream()
                        .filter(reading -> !reading.retest())
                        .mapToDouble(Reading::score)
                        .max()
                        .orElse(Reading.FAILED)))
                .skip(EXAMINED_UNDER_CONGESTION)
                .filter(end -> board.passes(end) == 0)
                .forEach(board::suspect);
    }

    private static Scoreboard inDoubt(Scoreboard board) {
        board.report(Fault.Kind.SUSPECT, List.of(), board.readings());
        return board;
    }
}
