package dev.fabricbench.bench.report.html;

import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.MeasurementKey;
import dev.fabricbench.bench.results.analysis.RailResults;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The shade of each pair on a rail, from all its launches and retests together. */
final class PairShades {
    private PairShades() {}

    /**
     * By the two hosts in the order of their launch.
     *
     * @param failed the keys of the step's launches that failed
     * @param whole whether the sweep came to its end; before that, a pair's other order may just not have had its turn
     */
    static Map<List<String>, Shade> of(RailResults rail, Set<MeasurementKey> failed, boolean whole) {
        Map<List<String>, Shade> shades = new LinkedHashMap<>();
        rail.pairs().forEach(pair -> add(pair, rail, shades));
        boolean twoWay = whole && shades.keySet().stream().noneMatch(pair -> shades.containsKey(reversed(pair)));
        rail.retests().forEach(pair -> add(pair, rail, shades));
        failed.stream().filter(rail::carries).forEach(key -> shades.merge(key.hosts(), Shade.FAILED, Shade::beside));
        shades.keySet().removeIf(pair -> pair.size() != 2);
        long hosts = shades.keySet().stream().flatMap(List::stream).distinct().count();
        // A tool that measures both directions at once has one launch for the two orders of a pair.
        if (twoWay && rail.pairs().size() == hosts * (hosts - 1) / 2) {
            Map.copyOf(shades).forEach((pair, shade) -> shades.putIfAbsent(reversed(pair), shade));
        }
        return shades;
    }

    private static void add(Measurement pair, RailResults rail, Map<List<String>, Shade> shades) {
        pair.launches().forEach(value -> shades.merge(pair.hosts(), Shade.of(rail.share(value)), Shade::beside));
    }

    private static List<String> reversed(List<String> pair) {
        return List.of(pair.get(pair.size() - 1), pair.get(0));
    }
}
