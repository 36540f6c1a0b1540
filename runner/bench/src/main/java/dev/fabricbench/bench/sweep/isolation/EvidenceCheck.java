package dev.fabricbench.bench.sweep.isolation;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the pairs that have no reading to judge them by, because of other traffic or for want of proof. */
record EvidenceCheck(Scoreboard board, Map<String, Fault.Kind> blamed) {
    private static final int REPEATS = 2;

    /** Where more launches than these, and than half of all, lose their proof, repeating them would not help. */
    private static final int FEW = 2;

    void examine() {
        List<Reading> spoiled = board.spoiled().stream()
                .filter(reading -> board.of(reading.pair()).isEmpty() && !isBlamed(reading.pair()))
                .toList();
        spoiled.stream()
                .map(Reading::pair)
                .distinct()
                .filter(pair -> !board.isKeptBusy(pair))
                .forEach(this::repeat);
        List<Reading> unproven = board.ofEachPair()
                .filter(readings -> readings.stream().noneMatch(Reading::proven))
                .flatMap(List::stream)
                .filter(reading -> !board.isSlow(reading)
                        && !isBlamed(reading.pair())
                        && !board.sheet().olderPasses().containsKey(reading.pair()))
                .toList();
        List<Pair> pairs = unproven.stream().map(Reading::pair).distinct().toList();
        if (pairs.size() <= Math.max(FEW, board.pairs().size() / 2)) {
            pairs.forEach(this::repeat);
        }
        List<Reading> busy = Stream.concat(spoiled.stream(), unproven.stream().filter(Reading::spoiled))
                .toList();
        if (!busy.isEmpty()) {
            board.report(Fault.Kind.OTHER_TRAFFIC, neverSeenGood(busy), busy);
        }
        if (!unproven.stream().allMatch(Reading::spoiled)) {
            board.report(Fault.Kind.UNPROVEN, neverProven(unproven), unproven);
        }
    }

    /** A latency's few bytes can never be proven, which casts no doubt on a node. */
    private List<String> neverProven(List<Reading> unproven) {
        Set<String> proven = board.sheet().readings().stream()
                .filter(Reading::proven)
                .flatMap(reading -> reading.pair().hosts().stream())
                .collect(toSet());
        return unproven.stream()
                .filter(any -> board.sheet().criterion().figure().metric().higherIsBetter())
                .flatMap(reading -> reading.pair().hosts().stream())
                .filter(host -> !proven.contains(host))
                .distinct()
                .sorted()
                .toList();
    }

    private List<String> neverSeenGood(List<Reading> readings) {
        return readings.stream()
                .flatMap(reading -> board.ends(reading.pair()).stream())
                .filter(end -> board.passes(end) == 0)
                .map(End::host)
                .distinct()
                .toList();
    }

    private void repeat(Pair pair) {
        if (board.attempts(pair) < REPEATS) {
            board.retest(List.of(pair), Retest.Company.MANY);
        }
    }

    private boolean isBlamed(Pair pair) {
        return pair.hosts().stream().anyMatch(blamed::containsKey);
    }
}
