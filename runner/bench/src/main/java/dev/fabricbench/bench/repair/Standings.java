package dev.fabricbench.bench.repair;

import dev.fabricbench.bench.results.Finding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Keeps track of which nodes a run has cleared. A node is good only if a whole sweep of it has found nothing. */
public final class Standings {
    /** What a node has been put through. */
    public enum Examination {
        DOCTOR,
        SWEEP,
        COLLECTIVE;

        /** The one that can show that the fault behind a code has gone. */
        static Examination finding(String code) {
            if (code.startsWith("collective-")) {
                return COLLECTIVE;
            }
            return code.matches("node-.*|host-limited|rail-missing|link-(slow|dead|flap)|port-errors") ? SWEEP : DOCTOR;
        }
    }

    /** The warnings that keep a node from being good. */
    private static final Set<String> DOUBTS =
            Set.of("pairs-unproven", "node-suspect", "other-traffic", "sweep-incomplete", "gpu-path-slow");

    /** Without hosts, these leave every node in doubt: none has been seen at its full rate on the fabric. */
    private static final Set<String> DOUBTS_ALL = Set.of(
            "fabric-slow", "pair-slow", "path-contradicted", "node-suspect", "sweep-incomplete", "gpu-path-slow");

    private final NodeLists earlier;
    private final Set<String> expected = new LinkedHashSet<>();
    private final Set<String> sweeping = new HashSet<>();
    private final Map<String, Set<Examination>> examined = new HashMap<>();
    private final Map<String, String> doubts = new HashMap<>();

    /** @param earlier the standing of the nodes that this run does not get to */
    public Standings(NodeLists earlier) {
        this.earlier = earlier;
        expected.addAll(earlier.all());
    }

    /** Notes nodes that should be swept, so that one that drops out before is listed too. */
    public synchronized void expect(Collection<String> hosts) {
        expected.addAll(hosts);
    }

    public synchronized void beginSweep(Collection<String> hosts) {
        expect(hosts);
        sweeping.addAll(hosts);
    }

    /** Takes a sweep that has run to its end, and returns those of its hosts that are good. */
    public synchronized List<String> endSweep(List<String> hosts, List<Finding> findings) {
        hosts.forEach(sweeping::remove);
        examined(Examination.SWEEP, hosts);
        for (Finding finding : findings) {
            if ((finding.isError() && !finding.blames()) || DOUBTS.contains(finding.code())) {
                boolean all = finding.hosts().isEmpty() && DOUBTS_ALL.contains(finding.code());
                (all ? hosts : finding.hosts())
                        .forEach(host -> doubts.putIfAbsent(host, "[" + finding.code() + "] " + finding.message()));
            }
        }
        Set<String> blamed = Blame.of(findings).byHost().keySet();
        return hosts.stream()
                .filter(host -> !doubts.containsKey(host) && !blamed.contains(host))
                .toList();
    }

    public synchronized void examined(Examination examination, Collection<String> hosts) {
        hosts.forEach(host ->
                examined.computeIfAbsent(host, unused -> new HashSet<>()).add(examination));
    }

    public synchronized NodeLists lists(Blame blame) {
        Map<String, String> blamed = blame.reasons();
        Set<String> earlierGood = Set.copyOf(earlier.good());
        List<String> good = new ArrayList<>();
        Map<String, String> bad = new LinkedHashMap<>();
        Map<String, String> uncleared = new LinkedHashMap<>();
        Set<String> hosts = new LinkedHashSet<>(expected);
        hosts.addAll(blamed.keySet());
        for (String host : hosts) {
            Optional<String> doubt = doubt(host, earlierGood.contains(host));
            String old = earlier.bad().get(host);
            if (blamed.containsKey(host)) {
                bad.put(host, blamed.get(host));
            } else if (old != null && (doubt.isPresent() || !retested(host, old))) {
                bad.put(host, old);
            } else if (doubt.isPresent()) {
                uncleared.put(host, doubt.get());
            } else {
                good.add(host);
            }
        }
        return new NodeLists(good, bad, uncleared);
    }

    private Optional<String> doubt(String host, boolean wasGood) {
        if (doubts.containsKey(host)) {
            return Optional.of(doubts.get(host));
        }
        if (sweeping.contains(host)) {
            return Optional.of("Its sweep did not run to the end.");
        }
        return wasGood || examined.getOrDefault(host, Set.of()).contains(Examination.SWEEP)
                ? Optional.empty()
                : Optional.of(earlier.uncleared().getOrDefault(host, "It was not swept."));
    }

    /** A good sweep says nothing of a fault that only doctor or a collective can see. */
    private boolean retested(String host, String reason) {
        return Blame.codesIn(reason).stream()
                .map(Examination::finding)
                .allMatch(examined.getOrDefault(host, Set.of())::contains);
    }
}
