package dev.fabricbench.bench.report.content;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Each pair's worst rail, as a share of what good pairs reach.
 *
 * @param shares by the two hosts in the order of their launch; {@link #FAILED} where a rail gave no figure
 */
public record PairShares(Map<List<String>, Double> shares, Quantity good) {
    public static final double FAILED = -1;

    private record Place(List<String> hosts, List<String> devices) {
        Stream<End> ends() {
            return Stream.of(new End(hosts.get(0), true, devices), new End(hosts.get(1), false, devices));
        }
    }

    private record End(String host, boolean sends, List<String> devices) {
        boolean isIn(List<String> pair) {
            return pair.get(sends ? 0 : 1).equals(host);
        }
    }

    /** The measurements are of one figure and path. As in the sweep itself, the best retest overrules the screening. */
    public static PairShares of(List<Measurement> pairs, List<Launch> launches) {
        Measurement any = pairs.get(0);
        Map<Place, Double> scores = new LinkedHashMap<>();
        Map<Place, Double> retested = new LinkedHashMap<>();
        for (Measurement pair : pairs) {
            Place place = new Place(pair.hosts(), pair.devices());
            if (pair.retest()) {
                pair.launches()
                        .forEach(value -> retested.merge(place, any.metric().speedup(value, 1), Math::max));
            } else {
                scores.put(place, any.metric().speedup(pair.median(), 1));
            }
        }
        scores.putAll(retested);
        double good = good(scores.values());
        Map<List<String>, Double> shares = new LinkedHashMap<>();
        scores.forEach((place, score) -> shares.merge(place.hosts(), score / good, Math::min));
        List<Place> failed = launches.stream()
                .filter(launch -> launch.failed() && launch.slot().path().equals(any.path()))
                .map(launch -> new Place(launch.slot().hosts(), launch.slot().devices()))
                .filter(place -> !scores.containsKey(place))
                .toList();
        // A sweep soon spares a dead rail its launches, and the node's other rails must not make it look good.
        Set<End> working = scores.keySet().stream().flatMap(Place::ends).collect(toSet());
        failed.stream()
                .flatMap(Place::ends)
                .filter(end -> !working.contains(end))
                .distinct()
                .forEach(dead -> shares.keySet().removeIf(dead::isIn));
        failed.forEach(place -> shares.put(place.hosts(), FAILED));
        return new PairShares(shares, new Quantity(any.metric().speedup(good, 1), any.unit()));
    }

    /** A tool that measures both directions at once has one launch for the two orders of a pair. */
    public PairShares inBothOrders() {
        if (shares.keySet().stream().anyMatch(pair -> shares.containsKey(reversed(pair)))) {
            return this;
        }
        Map<List<String>, Double> both = new LinkedHashMap<>(shares);
        shares.forEach((pair, share) -> both.put(reversed(pair), share));
        return new PairShares(both, good);
    }

    /** The median of those near the top, since the plain median is slow as soon as three nodes in ten are. */
    private static double good(Collection<Double> scores) {
        List<Double> sorted = scores.stream().sorted().toList();
        double top = sorted.get(sorted.size() * 9 / 10);
        return Medians.of(sorted.stream().filter(score -> score >= 0.8 * top).toList());
    }

    private static List<String> reversed(List<String> pair) {
        return List.of(pair.get(1), pair.get(0));
    }
}
