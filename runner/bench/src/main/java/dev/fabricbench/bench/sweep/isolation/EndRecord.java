package dev.fabricbench.bench.sweep.isolation;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What one end has done with good partners. Its worst partner counts once, so that one slow link cannot blame a node.
 *
 * @param against its slow readings that nothing else explains
 */
record EndRecord(Scoreboard board, End end, List<Reading> against) {
    static EndRecord of(Scoreboard board, End end) {
        return new EndRecord(
                board,
                end,
                board.of(end).stream()
                        .filter(reading -> board.isOpen(reading) && board.isGood(board.partner(end, reading)))
                        .toList());
    }

    /** The hosts that it was slow with. */
    Set<String> slowPartners() {
        return against.stream().map(this::partner).collect(toSet());
    }

    int slow() {
        return against.size() - worstPair().map(pair -> slowIn(pair) - 1).orElse(0);
    }

    int good() {
        return board.passes(end) - worstPair().map(board::passes).orElse(0);
    }

    int all() {
        return slow() + good();
    }

    int slowAlone() {
        return (int) against.stream().filter(Reading::retest).count();
    }

    int goodAlone() {
        return (int) board.of(end).stream()
                .filter(reading -> reading.retest() && !board.isSlow(reading))
                .count();
    }

    /** Whether its screening alone, whatever the retests gave, is more than bad luck. */
    boolean isSuspicious(Chance chance) {
        int slow = Math.min(slow(), against.size() - slowAlone());
        return chance.isSuspicious(slow, slow + board.passes(end) - goodAlone()) || chance.isSuspicious(slow(), all());
    }

    /** With how many partners it has been both good and slow. That tells a fault in time from one of some routes. */
    int changingPartners() {
        return (int) against.stream()
                .map(Reading::pair)
                .distinct()
                .filter(pair -> board.passes(pair) > 0)
                .count();
    }

    /** How often it has been slow since its last good reading. */
    int slowOfLate() {
        int lastGood = board.of(end).stream()
                .filter(reading -> !board.isSlow(reading))
                .mapToInt(Reading::round)
                .max()
                .orElse(-1);
        return (int)
                against.stream().filter(reading -> reading.round() > lastGood).count();
    }

    String partner(Reading reading) {
        return reading.pair().partnerOf(end.host());
    }

    private Optional<Pair> worstPair() {
        return against.stream()
                .map(Reading::pair)
                .max(comparingInt(this::slowIn))
                .filter(pair -> slowIn(pair) > 1);
    }

    private int slowIn(Pair pair) {
        return (int) board.of(pair).stream().filter(board::isOpen).count();
    }
}
