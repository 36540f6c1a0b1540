package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.fabricbench.bench.schedule.Round;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.bench.sweep.isolation.Pair;
import dev.fabricbench.bench.sweep.isolation.Rail;
import dev.fabricbench.bench.sweep.isolation.Retest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Fills a round with as many retests as cannot disturb each other. No host has two, and a rail or a leaf switch
 * carries an eighth of what it did in the screening.
 */
final class RetestRound {
    /** An eighth of the pairs, each of two hosts. */
    private static final int HOSTS_FOR_A_RETEST = 16;

    private static final int HOSTS_OF_A_LEAF_FOR_A_RETEST = 8;

    /** Suspects may share a switch that nobody has named, so they are spread over so many rounds. */
    private static final int ROUNDS_OF_SUSPECTS = 8;

    private final Sweep sweep;
    private final SweepLog log;
    private final Function<Rail, List<Rail>> runsWith;
    private final List<ScheduledLaunch> launches = new ArrayList<>();
    private final Set<String> busy = new HashSet<>();
    private final Map<Rail, Integer> onRail = new HashMap<>();
    private final Map<Rail, Integer> suspectsOnRail = new HashMap<>();
    private final Map<Uplink, Integer> onUplink = new HashMap<>();
    private final Set<Rail> reserved = new HashSet<>();

    private record Uplink(Rail rail, String leaf) {}

    RetestRound(Sweep sweep, SweepLog log, Function<Rail, List<Rail>> runsWith) {
        this.sweep = sweep;
        this.log = log;
        this.runsWith = runsWith;
    }

    /** Takes those that it has found room for out of the list. */
    Optional<Round> of(List<Retest> wanted) {
        Map<Rail, Long> suspects = wanted.stream()
                .filter(retest -> retest.company() == Retest.Company.FEW)
                .collect(groupingBy(Retest::rail, counting()));
        for (Iterator<Retest> waiting = wanted.iterator(); waiting.hasNext(); ) {
            Retest retest = waiting.next();
            Rail rail = retest.rail();
            Optional<Pair> free =
                    retest.choices().stream().filter(pair -> fits(rail, pair)).findFirst();
            if (free.isEmpty()) {
                continue;
            }
            if (retest.company() != Retest.Company.ALL_RAILS) {
                if (hasRoom(retest, suspects.getOrDefault(rail, 0L))) {
                    add(retest, free.get());
                    waiting.remove();
                }
            } else if (launches.isEmpty()) {
                waiting.remove();
                return Optional.of(onAllRails(runsWith.apply(rail), free.get()));
            }
        }
        return launches.isEmpty() ? Optional.empty() : Optional.of(new Round(launches));
    }

    Round onAllRails(List<Rail> rails, Pair pair) {
        return new Round(rails.stream()
                .filter(rail -> rail.joins(pair))
                .map(rail -> sweep.cluster().launch(rail, pair, log.retests(rail, pair) + 1, true))
                .toList());
    }

    private boolean hasRoom(Retest retest, long suspects) {
        Rail rail = retest.rail();
        int running = onRail.getOrDefault(rail, 0);
        int most = Math.min(sweep.design().pairing().concurrent(), rail.hosts().size() / HOSTS_FOR_A_RETEST);
        long mostSuspects = Math.max(2, (suspects + ROUNDS_OF_SUSPECTS - 1) / ROUNDS_OF_SUSPECTS);
        return running == 0
                || (!reserved.contains(rail)
                        && running < most
                        && switch (retest.company()) {
                            case NONE, ALL_RAILS -> false;
                            case FEW -> rail.leafCount() > 1 || suspectsOnRail.getOrDefault(rail, 0) < mostSuspects;
                            case MANY -> true;
                        });
    }

    private boolean fits(Rail rail, Pair pair) {
        return !busy.contains(pair.first())
                && !busy.contains(pair.second())
                && !log.failedEnds().rulesOut(rail, pair, true)
                && (launches.isEmpty()
                        || launches.get(0).path().name().equals(rail.path().name()))
                && uplinks(rail, pair)
                        .allMatch(uplink -> onUplink.getOrDefault(uplink, 0)
                                < Math.max(1, rail.under(uplink.leaf()).size() / HOSTS_OF_A_LEAF_FOR_A_RETEST));
    }

    private void add(Retest retest, Pair pair) {
        Rail rail = retest.rail();
        launches.add(sweep.cluster().launch(rail, pair, log.retests(rail, pair) + 1, true));
        busy.addAll(pair.hosts());
        onRail.merge(rail, 1, Integer::sum);
        uplinks(rail, pair).forEach(uplink -> onUplink.merge(uplink, 1, Integer::sum));
        if (retest.company() == Retest.Company.FEW) {
            suspectsOnRail.merge(rail, 1, Integer::sum);
        } else if (retest.company() == Retest.Company.NONE) {
            reserved.add(rail);
        }
    }

    private static Stream<Uplink> uplinks(Rail rail, Pair pair) {
        return rail.staysInOneLeaf(pair)
                ? Stream.empty()
                : pair.hosts().stream()
                        .flatMap(host -> rail.leaf(host).stream())
                        .map(leaf -> new Uplink(rail, leaf));
    }
}
