package dev.fabricbench.bench.sweep.isolation;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the leaf switches through which pairs are slow, so that their nodes are not blamed for it. */
record SwitchCheck(Scoreboard board) {
    /** An uplink that is merely too narrow slows only the rounds in which enough pairs cross it. */
    private static final double SLOW_SHARE = 1.0 / 3;

    /** Fewer slow hosts under one leaf could be a coincidence. */
    private static final int FEWEST_HOSTS_OF_A_SLOW_LEAF = 4;

    private static final int FEWEST_SLOW = 4;

    /** A leaf's hosts in one role, since an uplink can be slow in one direction. */
    private record Side(String leaf, End.Role role) {}

    /** Names the leaves that stand out from the others. */
    void examine() {
        Rail rail = board.rail();
        if (rail.leafCount() < 2) {
            return;
        }
        examineWholeLeaves();
        List<Reading> rest = crossing();
        Map<String, List<Reading>> found = new LinkedHashMap<>();
        for (Optional<Side> worst = worst(rest); worst.isPresent(); worst = worst(rest)) {
            Side side = worst.get();
            Map<Boolean, List<Reading>> through = rest.stream()
                    .collect(partitioningBy(reading -> sides(reading).contains(side)));
            found.computeIfAbsent(side.leaf(), first -> new ArrayList<>()).addAll(requireNonNull(through.get(true)));
            rest = requireNonNull(through.get(false));
        }
        if (rail.leafCount() == 2 && !found.isEmpty()) {
            // Every pair that leaves one enters the other.
            report(leavesOf(crossing()), crossing());
        } else if (isCalm(rest.stream()
                .filter(reading -> Collections.disjoint(found.keySet(), leavesOf(List.of(reading))))
                .toList())) {
            found.forEach((leaf, readings) -> report(List.of(leaf), readings));
        }
    }

    private boolean isCalm(List<Reading> elsewhere) {
        return !elsewhere.isEmpty() && slowShare(elsewhere) < SLOW_SHARE * 2 / 3;
    }

    /** Names all leaves together, if most pairs are slow between any two of them, even alone. */
    void examineAllUplinks() {
        if (board.rail().leafCount() < 2) {
            return;
        }
        List<Reading> crossing = crossing();
        List<Reading> slow = board.open(crossing);
        if (2L * slow.size() > board.launches(crossing)
                && slow.stream().filter(Reading::retest).count() >= 2
                && worst(crossing).isPresent()) {
            report(leavesOf(slow), crossing);
        }
    }

    /** A leaf under which nothing is ever good, not even with a neighbour. */
    private void examineWholeLeaves() {
        Map<String, List<End>> byLeaf = new TreeMap<>();
        board.ends()
                .forEach(end -> board.rail()
                        .leaf(end.host())
                        .ifPresent(leaf -> byLeaf.computeIfAbsent(leaf, first -> new ArrayList<>())
                                .add(end)));
        byLeaf.forEach((leaf, ends) -> {
            if (board.rail().under(leaf).size() >= FEWEST_HOSTS_OF_A_SLOW_LEAF
                    && ends.stream().allMatch(end -> board.passes(end) == 0)
                    && ends.stream().noneMatch(end -> ReportedRates.isLow(board, end.host()))) {
                // The switch is the likelier cause, and still its hosts have not been seen to work.
                ends.forEach(board::suspect);
                board.report(Fault.Kind.SUSPECT, board.rail().under(leaf), board.of(ends.get(0)));
                report(
                        List.of(leaf),
                        ends.stream()
                                .flatMap(end -> board.of(end).stream())
                                .distinct()
                                .toList());
            }
        });
    }

    /** The readings between leaves, without those of ends that are slow with their neighbours too. */
    private List<Reading> crossing() {
        return board.readings().stream()
                .filter(reading -> sides(reading).size() == 2 && !board.rail().staysInOneLeaf(reading.pair()))
                .filter(reading -> !board.isExplained(reading))
                .filter(reading -> board.ends(reading.pair()).stream().allMatch(end -> board.passes(end) > 0))
                .toList();
    }

    private Optional<Side> worst(List<Reading> crossing) {
        Map<Side, List<Reading>> bySide = new LinkedHashMap<>();
        crossing.forEach(reading -> sides(reading)
                .forEach(side ->
                        bySide.computeIfAbsent(side, first -> new ArrayList<>()).add(reading)));
        return bySide.entrySet().stream()
                .filter(side -> slowShare(side.getValue()) >= SLOW_SHARE && isSpread(side.getKey(), side.getValue()))
                .max(comparingDouble(side -> slowShare(side.getValue())))
                .map(Map.Entry::getKey);
    }

    /** Most of the leaf's hosts must be affected, with several partners, and be good with their neighbours. */
    private boolean isSpread(Side side, List<Reading> readings) {
        List<Reading> slow = board.open(readings);
        Map<End, List<Reading>> byEnd = slow.stream().collect(groupingBy(reading -> endOn(side, reading)));
        long affected = byEnd.entrySet().stream()
                .filter(end -> end.getValue().size() >= 2 && isGoodWithNeighbours(end.getKey()))
                .count();
        long measured = readings.stream()
                .map(reading -> endOn(side, reading))
                .distinct()
                .count();
        long partners = slow.stream()
                .map(reading -> board.partner(endOn(side, reading), reading))
                .distinct()
                .count();
        return slow.size() >= FEWEST_SLOW && affected >= 2 && 2 * affected > measured && partners >= 2;
    }

    private boolean isGoodWithNeighbours(End end) {
        List<Reading> inside = board.of(end).stream()
                .filter(reading -> board.rail().staysInOneLeaf(reading.pair()))
                .filter(reading -> board.passes(board.partner(end, reading)) > 0)
                .toList();
        return 4L * board.open(inside).size() <= board.launches(inside);
    }

    private double slowShare(List<Reading> readings) {
        return (double) board.open(readings).size() / board.launches(readings);
    }

    private End endOn(Side side, Reading reading) {
        return board.ends(reading.pair()).get(sides(reading).indexOf(side));
    }

    private List<Side> sides(Reading reading) {
        return board.ends(reading.pair()).stream()
                .flatMap(end -> board.rail().leaf(end.host()).map(leaf -> new Side(leaf, end.role())).stream())
                .toList();
    }

    private List<String> leavesOf(List<Reading> readings) {
        return readings.stream()
                .flatMap(reading -> sides(reading).stream())
                .map(Side::leaf)
                .distinct()
                .sorted()
                .toList();
    }

    private void report(List<String> leaves, List<Reading> readings) {
        board.report(Fault.Kind.SWITCH, leaves, readings);
        board.noteSlowLeaves(leaves);
        board.explain(readings);
        board.explain(board.readings().stream()
                .filter(reading -> board.crossesSlowLeaf(reading.pair()))
                .toList());
    }
}
