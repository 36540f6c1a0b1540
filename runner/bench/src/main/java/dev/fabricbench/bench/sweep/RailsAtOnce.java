package dev.fabricbench.bench.sweep;

import static java.util.Comparator.comparingDouble;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.sweep.isolation.Pair;
import dev.fabricbench.bench.sweep.isolation.Rail;
import dev.fabricbench.bench.sweep.isolation.Reading;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds out how many rails of a path the hosts can feed at once. If no pair fills all its rails in the first round,
 * a few pairs are measured by themselves, on all rails and then on their worst one. While that one is clearly faster
 * alone for each of them, the number is halved.
 */
final class RailsAtOnce {
    private static final int PAIRS = 3;

    private final RailLayout layout;
    private final Sweep sweep;
    private final SweepLog log;
    private final Deque<Pair> untried = new ArrayDeque<>();
    private boolean begun;
    private int most = Pairing.UNLIMITED;
    private int tried;

    /** What the best pair of the first round reached on its worst rail. */
    private double bestOfRound;

    private @Nullable Worst together;
    private @Nullable Finding finding;

    private record Worst(Rail rail, double score) {}

    RailsAtOnce(RailLayout layout, Sweep sweep, SweepLog log) {
        this.layout = layout;
        this.sweep = sweep;
        this.log = log;
    }

    int most() {
        return most;
    }

    Optional<Finding> finding() {
        return Optional.ofNullable(finding);
    }

    /** The next round that it needs, if any. */
    Optional<Round> probe() {
        Pair pair = untried.peek();
        if (pair == null) {
            return Optional.empty();
        }
        List<Rail> rails = together == null ? group() : List.of(together.rail());
        if (!rails.stream()
                .allMatch(rail -> rail.joins(pair) && !log.failedEnds().rulesOut(rail, pair, true))) {
            untried.clear();
            return Optional.empty();
        }
        return Optional.of(new RetestRound(sweep, log, rail -> rails).onAllRails(rails, pair));
    }

    /** Takes any round, and returns whether the sweep must go on with fewer rails at a time. */
    boolean narrowsAfter(List<Launch> round) {
        Launch.Slot slot = round.get(0).slot();
        if (!slot.path().equals(layout.whole().name()) || slot.round() == 0) {
            return false;
        }
        Map<Pair, Worst> worst = worstRails(round);
        if (!begun) {
            begun = !worst.isEmpty();
            begin(worst.values());
            return false;
        }
        Worst measured = untried.isEmpty() || !slot.retest() ? null : worst.get(untried.element());
        Worst before = together;
        if (measured == null || measured.score() <= Reading.FAILED) {
            untried.clear();
        } else if (before == null) {
            together = measured;
        } else {
            together = null;
            return compare(before, measured.score());
        }
        return false;
    }

    private void begin(Collection<Worst> pairs) {
        Optional<Worst> best = pairs.stream().max(comparingDouble(Worst::score));
        if (best.isEmpty() || group().size() < 2 || best.get().score() <= Reading.FAILED) {
            return;
        }
        Rail rail = best.get().rail();
        boolean judgeable = !sweep.cluster().sharesProcessors() || rail.isSlowerThanProcessors();
        if (judgeable
                && !log.mainCriterion(rail).orElseThrow().fillsLink(best.get().score(), rail)) {
            bestOfRound = best.get().score();
            tryPairs();
        }
    }

    private boolean compare(Worst withOthers, double alone) {
        double bar = (1 - sweep.design().pairing().tolerance()) * alone;
        untried.remove();
        if (withOthers.score() >= bar || bestOfRound >= bar) {
            untried.clear();
            return false;
        }
        if (!untried.isEmpty()) {
            return false;
        }
        int failing = group().size();
        most = (failing + 1) / 2;
        finding = limited(failing, withOthers, alone);
        bestOfRound = Reading.FAILED;
        if (most > 1) {
            tryPairs();
        }
        return true;
    }

    /** Pairs with no one host in them all, since a single such host is at fault itself. */
    private void tryPairs() {
        List<String> hosts = group().get(0).hosts();
        // Of three hosts, two are in one pair only, and a dip of that pair must not decide.
        boolean few = hosts.size() <= PAIRS;
        for (int place = 0; place < (few ? 2 * PAIRS : PAIRS); place++, tried += few ? 1 : 2) {
            untried.add(new Pair(hosts.get(tried % hosts.size()), hosts.get((tried + 1) % hosts.size())));
        }
    }

    private Finding limited(int rails, Worst withOthers, double alone) {
        Metric metric =
                log.mainCriterion(withOthers.rail()).orElseThrow().figure().metric();
        return Finding.warning(
                "host-limited",
                "The nodes cannot feed " + rails + " rails of " + layout.whole().name() + " at once: one reached "
                        + new Quantity(metric.speedup(withOthers.score(), 1), metric.unit()) + " beside the others and "
                        + new Quantity(metric.speedup(alone, 1), metric.unit()) + " alone. The sweep went on with "
                        + most + " at a time.",
                "The limit is the nodes' PCIe, memory or processors, and not the fabric. Check whether their model should do better.");
    }

    private Map<Pair, Worst> worstRails(List<Launch> round) {
        Map<Pair, Worst> worst = new HashMap<>();
        for (Launch launch : round) {
            sweep.cluster()
                    .railOf(launch.slot())
                    .ifPresent(rail -> log.mainCriterion(rail)
                            .ifPresent(criterion -> worst.merge(
                                    Pair.of(launch.slot().hosts()),
                                    new Worst(rail, criterion.score(launch)),
                                    (one, other) -> one.score() <= other.score() ? one : other)));
        }
        return worst;
    }

    private List<Rail> group() {
        return layout.groups(most).get(0);
    }
}
