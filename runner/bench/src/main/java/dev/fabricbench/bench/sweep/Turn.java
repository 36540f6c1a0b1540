package dev.fabricbench.bench.sweep;

import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.bench.sweep.isolation.Pair;
import dev.fabricbench.bench.sweep.isolation.Rail;
import java.util.List;
import java.util.function.BiPredicate;

/** Pairs that run side by side, on each of some rails. */
record Turn(List<Rail> rails, List<Pair> pairs) {
    List<ScheduledLaunch> launches(SweptCluster cluster, int block, BiPredicate<Rail, Pair> wanted) {
        return rails.stream()
                .flatMap(rail -> pairs.stream()
                        .filter(pair -> rail.joins(pair) && wanted.test(rail, pair))
                        .map(pair -> cluster.launch(rail, pair, block, false)))
                .toList();
    }
}
