package dev.fabricbench.bench.repair;

import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.store.RunFile;
import dev.fabricbench.remote.problem.ProblemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The nodes that an earlier run did not find good, and the good ones to measure them against.
 *
 * @param earlier that run's lists, in which a node that has been replaced since is no longer good
 */
public record Recheck(Path folder, NodeLists earlier, List<String> suspects, List<String> partners) {
    /** Enough to tell a slow node from a slow link, and to have good pairs as a yardstick. */
    private static final int FEWEST_PARTNERS = 4;

    private static final int MOST_PARTNERS = 16;

    /** What a recheck needs of an earlier run. */
    public record Earlier(Path folder, NodeLists lists, Map<String, String> switches, List<HostRecord> nodes) {
        public static Earlier read(Path folder) {
            if (!Files.exists(folder.resolve(RunFile.NAME))) {
                throw ProblemException.cannotStart("recheck: " + folder + " has no " + RunFile.NAME
                        + ". Name the results folder of the run that blamed the nodes.");
            }
            Run run = RunFile.read(folder);
            NodeLists lists = NodeLists.read(folder);
            if (!Files.exists(folder.resolve(NodeLists.BAD))) {
                lists = new Standings(lists).lists(Blame.of(run));
            }
            Map<String, String> switches = new HashMap<>();
            run.conclusions().values().forEach(conclusion -> switches.putAll(conclusion.switches()));
            return new Earlier(folder, lists, switches, run.nodes());
        }
    }

    /**
     * Chooses the suspects and their partners.
     *
     * @param available the hosts that may be used, with the instance id that the inventory gives each
     * @param named whether the user has named them, so that one that the earlier run lacks is meant to be tested too
     */
    public static Recheck plan(Earlier run, Map<String, Optional<String>> available, boolean named) {
        NodeLists lists = withoutReplaced(run, available);
        Set<String> good = Set.copyOf(lists.good());
        Set<String> known = Set.copyOf(lists.all());
        List<String> suspects = available.keySet().stream()
                .filter(host -> !good.contains(host) && (named || known.contains(host)))
                .toList();
        if (suspects.isEmpty()) {
            List<String> wanted =
                    lists.all().stream().filter(host -> !good.contains(host)).toList();
            throw ProblemException.cannotStart("recheck: "
                    + (wanted.isEmpty()
                            ? "the run in " + run.folder() + " blames no node, so there is nothing to retest."
                            : "the run in " + run.folder() + " did not clear " + Words.names(wanted)
                                    + ", and this run's hosts have none of those. Use the inventory of that run."));
        }
        List<String> partners =
                acrossLeaves(available.keySet().stream().filter(good::contains).toList(), run.switches()).stream()
                        .limit(Math.max(FEWEST_PARTNERS, Math.min(suspects.size(), MOST_PARTNERS)))
                        .toList();
        if (suspects.size() + partners.size() < 2) {
            throw ProblemException.cannotStart("recheck: there is no good node to measure " + suspects.get(0)
                    + " against. Add some of " + run.folder().resolve(NodeLists.GOOD)
                    + " to this run's hosts, or leave out recheck.");
        }
        return new Recheck(run.folder(), lists, suspects, partners);
    }

    public List<String> hosts() {
        List<String> hosts = new ArrayList<>(suspects);
        hosts.addAll(partners);
        return hosts;
    }

    public String describe() {
        return "Rechecking " + Words.names(suspects)
                + (partners.isEmpty()
                        ? " among themselves, as no node of the earlier run is still known to be good."
                        : " against " + Words.names(partners) + ".");
    }

    /** A name says nothing of a machine that has been made anew under it. */
    private static NodeLists withoutReplaced(Earlier run, Map<String, Optional<String>> available) {
        List<String> good = new ArrayList<>(run.lists().good());
        Map<String, String> uncleared = new LinkedHashMap<>(run.lists().uncleared());
        for (HostRecord node : run.nodes()) {
            Optional<String> now = available.getOrDefault(node.name(), Optional.empty());
            if (now.isPresent() && !now.get().equals(node.instanceId()) && good.remove(node.name())) {
                uncleared.put(node.name(), "It has been replaced since it was measured.");
            }
        }
        return new NodeLists(good, run.lists().bad(), uncleared);
    }

    /** The first node of every leaf, then the second of every leaf, and so on. */
    private static List<String> acrossLeaves(List<String> hosts, Map<String, String> switches) {
        Map<String, Integer> seen = new HashMap<>();
        Map<String, Integer> place = new HashMap<>();
        hosts.forEach(host -> place.put(host, seen.merge(switches.getOrDefault(host, ""), 1, Integer::sum)));
        return hosts.stream()
                .sorted(Comparator.comparing(host -> place.getOrDefault(host, 0)))
                .toList();
    }
}
