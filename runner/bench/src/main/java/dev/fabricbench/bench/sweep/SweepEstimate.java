package dev.fabricbench.bench.sweep;

import dev.fabricbench.bench.results.Words;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * How long a sweep should take.
 *
 * @param pairs the most that run side by side
 * @param traffic how long one launch sends data
 */
record SweepEstimate(long rounds, long pairs, SweptCluster cluster, Duration traffic) {
    /** Measured in the lab: what a round costs beside its traffic, and what each launch in it adds in the runner. */
    private static final Duration PER_ROUND = Duration.ofMillis(300);

    private static final Duration PER_LAUNCH = Duration.ofMillis(1);

    String sentence(Optional<Duration> duration) {
        int rails = cluster.layouts().stream()
                .flatMap(layout -> layout.groups(Pairing.UNLIMITED).stream())
                .mapToInt(List::size)
                .max()
                .orElseThrow();
        Duration round = traffic.plus(PER_ROUND).plus(PER_LAUNCH.multipliedBy(pairs * rails));
        String width = "up to " + Words.count(pairs, "pair") + " on " + Words.count(rails, "rail");
        return "Estimate: "
                + duration.map(time -> "rounds of " + width + " for " + Words.roughly(time))
                        .orElseGet(() -> Words.count(rounds, "round") + " of " + width + ", about "
                                + Words.roughly(round.multipliedBy(rounds)))
                + String.format(Locale.ROOT, " at %.1f s a round, and then any retests.", round.toMillis() / 1e3);
    }
}
