package dev.fabricbench.bench.sweep.isolation;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the best confirmed pairs reach on rails of one model. A majority does not set it, since most nodes may be slow,
 * and neither does one lucky launch.
 *
 * @param sharedProcessors whether the hosts may be one machine's, so that pairs side by side slow each other
 */
record PeerLevel(List<RailReadings> rails, double tolerance, boolean sharedProcessors) {
    private static final double USUAL_QUANTILE = 0.9;
    private static final int CONFIRMATIONS = 2;

    /** In a larger fabric the lowest latency is that of neighbours, which other pairs cannot reach. */
    private static final int MOST_HOSTS_OF_EVEN_LATENCY = 16;

    private record Best(RailReadings rail, Reading reading) {}

    /** What the better pairs of one rail reached side by side. */
    static double usual(RailReadings rail) {
        double[] scores = rail.readings().stream()
                .filter(reading -> !reading.retest() && !reading.failed())
                .mapToDouble(Reading::score)
                .sorted()
                .toArray();
        return Math.max(
                rail.olderLevel(),
                scores.length == 0 ? Reading.FAILED : scores[(int) (USUAL_QUANTILE * scores.length)]);
    }

    double level() {
        return rails.stream()
                .mapToDouble(rail -> Math.max(usual(rail), seeksBest(rail) ? bestConfirmed(rail) : Reading.FAILED))
                .max()
                .orElseThrow();
    }

    /**
     * The launch that could raise the level: of a pair that has stood out, or of the best pair alone, unless the pairs
     * already fill their link.
     */
    Optional<Retest> retest(double level) {
        return rails.stream()
                .filter(this::seeksBest)
                .flatMap(rail -> single(rail).map(reading -> new Best(rail, reading)))
                .filter(best -> !best.reading().failed())
                .max(comparingDouble(best -> best.reading().score()))
                .filter(best -> needsRetest(best, level))
                .map(best -> Retest.alone(best.rail().rail(), best.reading().pair()));
    }

    private boolean needsRetest(Best best, double level) {
        Reading reading = best.reading();
        long made = single(best.rail())
                .filter(other -> other.retest() && other.pair().equals(reading.pair()))
                .count();
        if (reading.score() > level * (1 + tolerance / 2)) {
            return made < CONFIRMATIONS;
        }
        return reading.load().isShared()
                && !best.rail().criterion().fillsLink(level, best.rail().rail())
                && rails.stream().flatMap(PeerLevel::single).noneMatch(Reading::retest);
    }

    private boolean seeksBest(RailReadings rail) {
        return (!sharedProcessors || rail.rail().isSlowerThanProcessors())
                && (rail.criterion().figure().metric().higherIsBetter()
                        || rail.rail().hosts().size() <= MOST_HOSTS_OF_EVEN_LATENCY);
    }

    /** The best of the pairs' lower medians over their retests. */
    private static double bestConfirmed(RailReadings rail) {
        return single(rail)
                .filter(Reading::retest)
                .collect(groupingBy(Reading::pair, mapping(Reading::score, toList())))
                .values()
                .stream()
                .filter(scores -> scores.size() >= CONFIRMATIONS)
                .mapToDouble(scores -> scores.stream().sorted().toList().get((scores.size() - 1) / 2))
                .max()
                .orElse(Reading.FAILED);
    }

    private static Stream<Reading> single(RailReadings rail) {
        return rail.readings().stream().filter(reading -> !Scoreboard.isOfAllRails(reading));
    }
}
