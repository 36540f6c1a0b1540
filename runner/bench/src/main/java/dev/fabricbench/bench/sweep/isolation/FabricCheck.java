package dev.fabricbench.bench.sweep.isolation;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Asks whether a rail is slow as a whole, or only while its pairs run side by side. Either would make any node look slow. */
record FabricCheck(Scoreboard board) {
    /** With fewer good readings than this, the good ones may be luck. */
    private static final double FEW_GOOD = 0.25;

    private static final int SAMPLED_PAIRS = 3;

    /** So many good launches in a row are unlikely of a node that is slow half the time. */
    private static final int GOOD_ALONE = 8;

    private static final int SLOW_ALONE = 2;

    enum Answer {
        YES,
        NO,
        /** A retest has been asked for. */
        PENDING
    }

    /** Whether even the best pairs are slow alone. */
    Answer isEvenlySlow() {
        List<Reading> screening = board.screening();
        long good = board.launches(screening)
                - screening.stream().filter(board::isSlow).count();
        if (hostsOf(screening).size() <= 2 || good >= FEW_GOOD * board.launches(screening)) {
            return Answer.NO;
        }
        boolean noneGood = screening.stream().allMatch(board::isSlow);
        List<Pair> best = screening.stream()
                .sorted(comparingDouble(Reading::score).reversed())
                .filter(reading -> noneGood || !board.isSlow(reading))
                .map(Reading::pair)
                .distinct()
                .limit(SAMPLED_PAIRS)
                .toList();
        List<Reading> alone =
                retestsOf(best::contains).stream().limit(SAMPLED_PAIRS).toList();
        long passed = alone.stream().filter(board.threshold()::passes).count();
        if (passed >= 2 || alone.size() - passed >= SAMPLED_PAIRS - (passed == 0 ? 0 : 1)) {
            return passed >= 2 ? Answer.NO : Answer.YES;
        }
        retestOneOf(best);
        return Answer.PENDING;
    }

    /** Whether more pairs are slow side by side than a few nodes or chance explain, and a sample is good alone. */
    Answer isCongested() {
        List<Reading> slow = slowAllOver();
        if (slow.isEmpty()) {
            return Answer.NO;
        }
        List<Pair> sample = sample(slow);
        int good = 0;
        int bad = 0;
        for (Reading retest : retestsOf(sample::contains)) {
            if (board.isSlow(retest) ? ++bad == SLOW_ALONE : ++good == GOOD_ALONE) {
                return bad == SLOW_ALONE ? Answer.NO : isGoodOnAllRails(sample, slow);
            }
        }
        retestOneOf(sample);
        return Answer.PENDING;
    }

    /**
     * Whether the bound lies within the noise of the rail's usual figure. Hosts would then pass and fail by luck, and
     * none is worse than the rest.
     */
    boolean hoversAroundTheBound() {
        double usual = PeerLevel.usual(board.sheet()) * (1 - board.threshold().tolerance());
        if (usual >= board.threshold().bar()) {
            return false;
        }
        List<Reading> amongAble = board.screening().stream()
                .filter(reading -> board.ends(reading.pair()).stream().allMatch(end -> board.passes(end) > 0))
                .toList();
        List<Reading> near = withoutWorstHosts(amongAble).stream()
                .filter(reading -> board.isSlow(reading) && reading.score() >= usual)
                .toList();
        return near.size() >= GOOD_ALONE && near.size() > board.launches(amongAble) / 10;
    }

    /** The slow readings of launches side by side, if they are spread too widely to be those of a few nodes. */
    List<Reading> slowAllOver() {
        List<Reading> shared = board.readings().stream()
                .filter(reading -> reading.load().isShared() && !board.isExplained(reading))
                .toList();
        Set<End> able = shared.stream()
                .filter(board.threshold()::passes)
                .flatMap(reading -> board.ends(reading.pair()).stream())
                .collect(toSet());
        List<Reading> telling = withoutWorstHosts(
                2 * able.size() <= board.ends().size()
                        ? shared
                        : shared.stream()
                                .filter(reading -> able.containsAll(board.ends(reading.pair())))
                                .toList());
        List<Reading> slow = telling.stream().filter(board::isSlow).toList();
        return Scoreboard.exceedsChance(slow.size(), board.launches(telling)) ? slow : List.of();
    }

    /** A host that cannot feed all its rails at once is good alone too, and is no congestion. */
    private Answer isGoodOnAllRails(List<Pair> sample, List<Reading> slow) {
        if (slow.stream().allMatch(reading -> reading.load().rails() == 1)) {
            return Answer.YES;
        }
        List<Reading> together = board.ofAllRails().stream()
                .filter(reading -> sample.contains(reading.pair()))
                .toList();
        if (together.stream().anyMatch(board.threshold()::passes)) {
            return Answer.YES;
        }
        if (together.size() >= SLOW_ALONE) {
            return Answer.NO;
        }
        board.retest(List.of(sample.get(together.size() % sample.size())), Retest.Company.ALL_RAILS);
        return Answer.PENDING;
    }

    /** Typical pairs, with no host in common: the slowest may hold a slow node, and the fastest may be noise. */
    private static List<Pair> sample(List<Reading> slow) {
        List<Reading> sorted =
                slow.stream().sorted(comparingDouble(Reading::score)).toList();
        List<Pair> sample = new ArrayList<>();
        Set<String> used = new HashSet<>();
        for (int step = 0; step < sorted.size() && sample.size() < SAMPLED_PAIRS; step++) {
            Pair pair = sorted.get((sorted.size() / 2 + step) % sorted.size()).pair();
            if (Collections.disjoint(used, pair.hosts())) {
                sample.add(pair);
                used.addAll(pair.hosts());
            }
        }
        return sample;
    }

    private List<Reading> withoutWorstHosts(List<Reading> readings) {
        List<Reading> rest = readings;
        for (int left = board.rail().hosts().size() >= 6 ? 2 : 1; left > 0; left--) {
            Optional<String> worst = rest.stream()
                    .filter(board::isSlow)
                    .flatMap(reading -> reading.pair().hosts().stream())
                    .collect(groupingBy(host -> host, TreeMap::new, counting()))
                    .entrySet()
                    .stream()
                    .max(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey);
            if (worst.isPresent()) {
                rest = rest.stream()
                        .filter(reading -> !reading.pair().hosts().contains(worst.get()))
                        .toList();
            }
        }
        return rest;
    }

    private List<Reading> retestsOf(Predicate<Pair> wanted) {
        return board.readings().stream()
                .filter(reading -> reading.retest() && wanted.test(reading.pair()))
                .toList();
    }

    private void retestOneOf(List<Pair> pairs) {
        board.retest(List.of(Collections.min(pairs, comparingInt(board::attempts))), Retest.Company.NONE);
    }

    private static Set<String> hostsOf(List<Reading> readings) {
        return readings.stream()
                .flatMap(reading -> reading.pair().hosts().stream())
                .collect(toSet());
    }
}
