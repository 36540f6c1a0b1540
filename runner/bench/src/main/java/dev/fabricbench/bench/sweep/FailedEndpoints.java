package dev.fabricbench.bench.sweep;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The hosts that were lost and the ends that keep failing. More launches with them would only wait to time out. */
final class FailedEndpoints {
    private static final int MOST_PARTNERS = 3;

    private final boolean oneWay;
    private final Map<String, Launch> lost = new LinkedHashMap<>();
    private final Map<Place, Set<String>> failedWith = new HashMap<>();

    private record Place(String path, String device, End end) {}

    FailedEndpoints(List<Launch> launches, List<Rail> rails, boolean oneWay) {
        this.oneWay = oneWay;
        // This runs after every round, so it spares the search for a rail wherever no host has failed.
        Set<String> everFailed = new HashSet<>();
        for (Launch launch : launches) {
            if (launch.succeeded()) {
                launch.slot().hosts().forEach(lost::remove);
                if (!Collections.disjoint(everFailed, launch.slot().hosts())) {
                    places(launch, rails).forEach(failedWith::remove);
                }
            } else if (launch.failed()) {
                launch.findings().stream()
                        .filter(finding -> finding.code().equals("node-lost"))
                        .flatMap(finding -> finding.hosts().stream())
                        .forEach(host -> lost.put(host, launch));
                everFailed.addAll(launch.slot().hosts());
                Pair pair = Pair.of(launch.slot().hosts());
                places(launch, rails)
                        .forEach(place -> failedWith
                                .computeIfAbsent(place, first -> new HashSet<>())
                                .add(pair.partnerOf(place.end().host())));
            }
        }
    }

    boolean isLost(String host) {
        return lost.containsKey(host);
    }

    /** An end that keeps failing is still retested, and if that goes well, its other pairs are measured after all. */
    boolean rulesOut(ScheduledLaunch scheduled) {
        return scheduled.hosts().stream().anyMatch(this::isLost)
                || (!scheduled.retest()
                        && !failedWith.isEmpty()
                        && places(scheduled.path(), scheduled.hosts())
                                .anyMatch(place ->
                                        failedWith.getOrDefault(place, Set.of()).size() >= MOST_PARTNERS));
    }

    List<Finding> findings() {
        return lost.entrySet().stream()
                .map(host -> dead(host.getKey(), "It stopped answering during the sweep, which went on without it.")
                        .inLog(host.getValue().raw()))
                .toList();
    }

    static Finding dead(String host, String message) {
        return Finding.error("node-dead", message, "Restart or replace the node; then sweep again.")
                .onHosts(List.of(host));
    }

    private Stream<Place> places(Launch launch, List<Rail> rails) {
        return rails.stream()
                .filter(rail -> rail.carried(launch.slot()))
                .flatMap(rail -> places(rail.path(), launch.slot().hosts()));
    }

    private Stream<Place> places(NetworkPath path, List<String> hosts) {
        return Pair.of(hosts).ends(oneWay).stream()
                .map(end ->
                        new Place(path.name(), path.devices(end.host()).get(0).name(), end));
    }
}
