package dev.fabricbench.bench.tool;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What patterns of traffic can move in all, in multiples of one direction of one link. */
public final class LinkFactors {
    private LinkFactors() {}

    /** The samples of a launch of so many ranks, with what the results need to know of each from its tool. */
    public static List<Sample> rated(Tool tool, List<Sample> samples, int hosts, int ranks) {
        return samples.stream()
                .map(sample -> sample.rated(factor(tool, sample.figure(), hosts, ranks), tool.level(sample.figure())))
                .toList();
    }

    private static @Nullable Double factor(Tool tool, Figure figure, int allHosts, int allRanks) {
        int ranks = requireNonNullElse(figure.ranks(), allRanks);
        // A table can be of fewer ranks than were started, and those fill the first hosts unless they were mapped.
        int hosts = Math.min(allHosts, Math.max(2, (int) Math.ceil((double) ranks * allHosts / allRanks)));
        if (!figure.metric().equals(Metric.BANDWIDTH) || hosts < 2 || ranks < hosts) {
            return null;
        }
        return tool.linkFactor(figure, hosts, ranks).stream()
                .boxed()
                .findFirst()
                .orElse(null);
    }

    /** How long so many bytes take on a full link. */
    public static Optional<Duration> timeToSend(double bytes, Optional<Double> linkRate) {
        return linkRate.filter(rate -> rate > 0).map(rate -> Duration.ofMillis(Math.round(1000 * bytes / rate)));
    }

    /** Summed over all ranks. Of what a node hands out, its own share never crosses the link. */
    public static double allToAll(int hosts) {
        return (double) hosts * hosts / (hosts - 1);
    }

    /** Each rank of the first half sends to one of the second, and those of a node share its link. */
    public static double halves(int hosts, int ranks) {
        int pairs = ranks / 2;
        return Math.max(1, pairs / Math.ceil((double) ranks / hosts));
    }
}
