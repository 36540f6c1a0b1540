package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * Works out from one rail's readings what to retest next, and once there is nothing, what is at fault.
 *
 * <p>It goes from the widest explanation to the narrowest: the whole rail, then nodes, then single links. Nothing is
 * blamed that has not been slow several times with the fabric to itself.
 */
final class FaultIsolation {
    /** How often a suspect must be slow alone. */
    private static final int CONFIRMATIONS = 3;

    /** With one partner, a slow node cannot be told from a slow link. */
    private static final int FEWEST_PARTNERS = 2;

    /** Retests run one at a time, so those of a congested fabric would take longer than the sweep. */
    private static final int MOST_LINKS = 64;

    private final Rail rail;
    private final List<Reading> readings;
    private final boolean oneWay;
    private final List<Retest> retests = new ArrayList<>();
    private final List<Fault> faults = new ArrayList<>();

    /** The faults are final only once there are no more retests. */
    record Outcome(List<Retest> retests, List<Fault> faults) {}

    FaultIsolation(Rail rail, List<Reading> readings, boolean oneWay) {
        this.rail = rail;
        this.readings = readings;
        this.oneWay = oneWay;
    }

    Outcome inquire(PassThreshold given) {
        boolean evenlySlow = readings.stream().noneMatch(given::passes) && hostsMeasured() > 2;
        if (evenlySlow) {
            examineFabric(given);
        }
        PassThreshold yardstick = evenlySlow ? given.amongThemselves(readings) : given;
        if (retests.isEmpty() && !(evenlySlow && readings.stream().allMatch(Reading::failed))) {
            Scoreboard board = new Scoreboard(readings, yardstick, oneWay);
            board.suspects().forEach(suspect -> examineNode(suspect, board, yardstick));
            if (retests.isEmpty()) {
                examineLinks(board, yardstick);
                repeatUnproven(board);
            }
        }
        return new Outcome(retests.stream().distinct().toList(), List.copyOf(faults));
    }

    private long hostsMeasured() {
        return readings.stream()
                .flatMap(reading -> reading.pair().hosts().stream())
                .distinct()
                .count();
    }

    /** If even the best pairs are slow alone, it is not for running side by side. */
    private void examineFabric(PassThreshold yardstick) {
        if (readings.stream().anyMatch(Reading::retest)) {
            faults.add(new Fault(Fault.Kind.FABRIC, rail, rail.hosts(), readings, yardstick));
            return;
        }
        readings.stream()
                .sorted(Comparator.comparingDouble(Reading::score).reversed())
                .map(Reading::pair)
                .distinct()
                .limit(CONFIRMATIONS)
                .forEach(pair -> retests.add(new Retest(rail, pair, 1)));
    }

    private void examineNode(End suspect, Scoreboard board, PassThreshold yardstick) {
        List<Pair> trials = board.goodPartners(suspect).stream()
                .map(partner -> suspect.with(partner, rail.hosts()))
                .toList();
        if (trials.isEmpty()) {
            return;
        }
        if (trials.stream().mapToInt(board::retests).sum() < CONFIRMATIONS) {
            Pair next = Collections.min(trials, Comparator.comparingInt(board::retests));
            retests.add(new Retest(rail, next, board.retests(next) + 1));
        } else if (trials.size() >= FEWEST_PARTNERS) {
            faults.add(new Fault(Fault.Kind.NODE, rail, List.of(suspect.host()), board.of(suspect), yardstick));
        }
    }

    private void examineLinks(Scoreboard board, PassThreshold yardstick) {
        Set<String> blamed = faults.stream()
                .filter(fault -> fault.kind() == Fault.Kind.NODE)
                .flatMap(fault -> fault.hosts().stream())
                .collect(toSet());
        List<Pair> slow = board.pairs().stream()
                .filter(pair -> board.isSlow(pair) && Collections.disjoint(blamed, pair.hosts()))
                .sorted(Comparator.comparingDouble(pair -> board.of(pair).get(0).score()))
                .toList();
        // The allowance grows with the fabric, as do the pairs that dip by chance. The worst go first.
        long allowance = Math.max(MOST_LINKS, board.pairs().size() / 50)
                - board.pairs().stream()
                        .filter(pair -> board.retests(pair) > 0 && Collections.disjoint(blamed, pair.hosts()))
                        .count();
        List<Reading> unexamined = new ArrayList<>();
        for (Pair pair : slow) {
            int made = board.retests(pair);
            if (made >= CONFIRMATIONS) {
                boolean goodEnds = pair.ends(oneWay).stream().allMatch(board::isGood);
                Fault.Kind kind = goodEnds ? Fault.Kind.LINK : Fault.Kind.PAIR;
                faults.add(new Fault(kind, rail, pair.orderedAs(rail.hosts()).hosts(), board.of(pair), yardstick));
            } else if (made > 0 || allowance-- > 0) {
                retests.add(new Retest(rail, pair, made + 1));
            } else {
                unexamined.addAll(board.of(pair));
            }
        }
        if (!unexamined.isEmpty()) {
            faults.add(new Fault(Fault.Kind.CONGESTION, rail, List.of(), unexamined, yardstick));
        }
    }

    /** A few launches lose their proof to other traffic. Where most do, repeating them would not help. */
    private void repeatUnproven(Scoreboard board) {
        List<Pair> unproven = readings.stream()
                .filter(reading -> !reading.retest() && !reading.failed() && !reading.proven())
                .map(Reading::pair)
                .toList();
        if (unproven.size() <= Math.min(MOST_LINKS, readings.size() / 2)) {
            unproven.stream()
                    .filter(pair -> board.retests(pair) == 0)
                    .forEach(pair -> retests.add(new Retest(rail, pair, 1)));
        }
    }
}
