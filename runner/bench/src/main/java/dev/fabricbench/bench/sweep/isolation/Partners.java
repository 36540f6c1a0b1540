package dev.fabricbench.bench.sweep.isolation;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Chooses whom a suspect is retested with. */
record Partners(Scoreboard board, End end) {
    /** Enough to find one that is free in a round. */
    private static final int CHOICES = 8;

    /** Good hosts, those that it has been retested with least first, and neighbours before others. */
    List<Pair> good() {
        return among(partner -> board.isGood(end.facing(partner)));
    }

    /** Those of them that are not in a pair. */
    List<Pair> goodBeside(Pair pair) {
        return among(partner -> !pair.holds(partner) && board.isGood(end.facing(partner)));
    }

    /** The good hosts that it has been slow with, or those that it has been good with. */
    List<Pair> formerly(boolean slow) {
        Set<String> former = board.of(end).stream()
                .filter(reading -> slow
                        ? board.isOpen(reading) && board.isGood(board.partner(end, reading))
                        : !board.isSlow(reading))
                .map(reading -> reading.pair().partnerOf(end.host()))
                .collect(toSet());
        List<Pair> pairs = among(former::contains);
        return pairs.isEmpty() ? good() : pairs;
    }

    List<Pair> among(Predicate<String> wanted) {
        Rail rail = board.rail();
        List<String> hosts = rail.hosts();
        // Suspects start at different hosts, so that they do not all wait for the same one.
        int start = hosts.indexOf(end.host());
        return IntStream.range(1, hosts.size())
                .mapToObj(step -> hosts.get((start + step) % hosts.size()))
                .filter(wanted)
                .map(partner -> rail.pair(end, partner))
                .filter(pair -> !board.crossesSlowLeaf(pair) && !board.isKeptBusy(pair))
                .sorted(comparingInt((Pair pair) -> board.attempts(pair))
                        .thenComparing(pair -> !rail.staysInOneLeaf(pair)))
                .limit(CHOICES)
                .toList();
    }
}
