package dev.fabricbench.bench.sweep;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.sweep.isolation.End;
import dev.fabricbench.bench.sweep.isolation.Pair;
import dev.fabricbench.bench.sweep.isolation.Rail;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The hosts that have dropped out and the ends that keep failing. More launches with them would only wait to time out. */
public final class FailedEndpoints {
    private static final int MOST_PARTNERS = 3;

    /** A host gets another round after one in which it could not be used. */
    private static final int MOST_UNUSABLE_ROUNDS = 2;

    private final boolean oneWay;
    private final Map<String, Finding> gone = new LinkedHashMap<>();
    private final Map<String, Set<Integer>> unusableRounds = new HashMap<>();
    private final Map<String, Finding> stumbled = new LinkedHashMap<>();
    private final Map<Place, Set<String>> failedWith = new HashMap<>();

    private record Place(Rail rail, End end) {}

    FailedEndpoints(boolean oneWay) {
        this.oneWay = oneWay;
    }

    /** For a host that cannot be swept at all. */
    public static Finding dead(String host, String message) {
        return Finding.error("node-dead", message, "Restart or replace the node; then sweep again.")
                .onHosts(List.of(host));
    }

    /** For a host that answers, and cannot run the sweep's tool. */
    public static Finding unusable(String host, String reason) {
        return Finding.error(
                        "node-unusable",
                        "The sweep went on without it: " + reason,
                        "Set the node up like the others, or replace it; then sweep again.")
                .onHosts(List.of(host));
    }

    /** Returns whether the launch says anything of its pair, which one that a single host spoiled does not. */
    boolean enter(Rail rail, Launch launch) {
        Pair pair = Pair.of(launch.slot().hosts());
        if (launch.succeeded()) {
            if (!failedWith.isEmpty()) {
                places(rail, pair).forEach(failedWith::remove);
            }
            return true;
        }
        if (!launch.failed()) {
            return false;
        }
        List<Finding> ofOneHost = launch.findings().stream()
                .filter(finding -> finding.hosts().size() == 1
                        && (finding.code().equals("node-lost") || finding.code().equals("node-unusable")))
                .toList();
        ofOneHost.forEach(finding -> dropOut(finding, launch));
        if (ofOneHost.isEmpty()) {
            places(rail, pair)
                    .forEach(place -> failedWith
                            .computeIfAbsent(place, first -> new HashSet<>())
                            .add(pair.partnerOf(place.end().host())));
        }
        return ofOneHost.isEmpty();
    }

    private void dropOut(Finding cause, Launch launch) {
        String host = cause.hosts().get(0);
        if (cause.code().equals("node-lost")) {
            gone.putIfAbsent(
                    host,
                    dead(host, "It stopped answering during the sweep, which went on without it.")
                            .inLog(launch.raw()));
            return;
        }
        Set<Integer> rounds = unusableRounds.computeIfAbsent(host, first -> new HashSet<>());
        rounds.add(launch.slot().round());
        if (rounds.size() >= MOST_UNUSABLE_ROUNDS) {
            gone.putIfAbsent(host, unusable(host, cause.message()).inLog(launch.raw()));
        } else {
            stumbled.put(
                    host,
                    Finding.warning(
                                    "node-suspect",
                                    "One round could not use it, and later ones could: " + cause.message(),
                                    "Sweep again, or watch the node for longer with the playbook burn-in.")
                            .onHosts(List.of(host))
                            .inLog(launch.raw()));
        }
    }

    Set<String> gone() {
        return gone.keySet();
    }

    /** An end that keeps failing is still retested, and if that goes well, its other pairs are measured after all. */
    boolean rulesOut(Rail rail, Pair pair, boolean retest) {
        return gone.containsKey(pair.first())
                || gone.containsKey(pair.second())
                || (!retest
                        && !failedWith.isEmpty()
                        && places(rail, pair)
                                .anyMatch(place ->
                                        failedWith.getOrDefault(place, Set.of()).size() >= MOST_PARTNERS));
    }

    List<Finding> findings() {
        return Stream.concat(
                        gone.values().stream(),
                        stumbled.values().stream()
                                .filter(finding ->
                                        !gone.containsKey(finding.hosts().get(0))))
                .toList();
    }

    private Stream<Place> places(Rail rail, Pair pair) {
        return pair.ends(oneWay).stream().map(end -> new Place(rail, end));
    }
}
