package dev.fabricbench.bench.results.analysis;

import static java.util.stream.Collectors.toMap;

import dev.fabricbench.bench.results.statistics.Medians;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What one node's adapter on a rail reached, as a sender and as a receiver. */
public record AdapterReach(RailResults rail, String host, List<Double> sent, List<Double> received) {
    /** Launches with a blamed partner say nothing of the node itself. */
    public static Map<String, AdapterReach> on(RailResults rail, Set<String> blamed) {
        Map<String, List<Double>> sent = rail.byHost(0, blamed);
        Map<String, List<Double>> received = rail.byHost(1, blamed);
        return Stream.concat(sent.keySet().stream(), received.keySet().stream())
                .distinct()
                .collect(toMap(
                        host -> host,
                        host -> new AdapterReach(
                                rail,
                                host,
                                sent.getOrDefault(host, List.of()),
                                received.getOrDefault(host, List.of()))));
    }

    /** Its median in its worse role. */
    public double value() {
        return Stream.of(sent, received)
                .filter(values -> !values.isEmpty())
                .map(Medians::of)
                .min(Comparator.comparingDouble(rail::share))
                .orElse(rail.good());
    }

    public double share() {
        return rail.share(value());
    }

    public double worst() {
        return Stream.concat(sent.stream(), received.stream())
                .min(Comparator.comparingDouble(rail::share))
                .orElseThrow();
    }

    public String median(List<Double> values) {
        return values.isEmpty() ? "" : rail.format(Medians.of(values));
    }
}
