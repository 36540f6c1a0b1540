package dev.fabricbench.engine.inventory;

import static dev.fabricbench.engine.inventory.Definitions.ALL;
import static dev.fabricbench.engine.inventory.Definitions.UNGROUPED;

import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which hosts each group holds once children are counted, and in which order a host's groups apply. */
final class Hierarchy {
    /** A setting of its group, which hosts do not inherit. */
    static final String PRIORITY = "ansible_group_priority";

    private static final int MAX_DEPTH = 100;

    private final Map<String, List<String>> members = new LinkedHashMap<>();
    private final Map<String, List<String>> groupsByHost = new HashMap<>();

    /** Completes the definitions with the members of "all" and "ungrouped", and indexes them. */
    Hierarchy(Definitions definitions) {
        adoptOrphans(definitions);
        List<String> ordered = byPrecedence(definitions);
        for (String group : definitions.groups().keySet()) {
            Set<String> hosts = new LinkedHashSet<>();
            for (String descendant : definitions.withDescendants(group)) {
                hosts.addAll(definitions.group(descendant).hosts());
            }
            members.put(group, List.copyOf(hosts));
        }
        for (String group : ordered) {
            for (String host : members(group)) {
                groupsByHost.computeIfAbsent(host, unused -> new ArrayList<>()).add(group);
            }
        }
    }

    Map<String, List<String>> members() {
        return Collections.unmodifiableMap(members);
    }

    List<String> members(String group) {
        return members.getOrDefault(group, List.of());
    }

    /** Gives a host's groups other than "all", the one whose variables win last. */
    List<String> groupsOf(String host) {
        return groupsByHost.getOrDefault(host, List.of());
    }

    private static void adoptOrphans(Definitions definitions) {
        Set<String> topGroups = new LinkedHashSet<>(definitions.groups().keySet());
        Set<String> looseHosts = new LinkedHashSet<>(definitions.hosts().keySet());
        for (Map.Entry<String, Definitions.Group> group : definitions.groups().entrySet()) {
            topGroups.removeAll(group.getValue().children());
            if (!group.getKey().equals(ALL) && !group.getKey().equals(UNGROUPED)) {
                looseHosts.removeAll(group.getValue().hosts());
            }
        }
        topGroups.remove(ALL);
        definitions.group(ALL).children().addAll(topGroups);
        definitions.group(UNGROUPED).hosts().retainAll(looseHosts);
        definitions.group(UNGROUPED).hosts().addAll(looseHosts);
    }

    /** Parents come before their children; then ansible_group_priority decides, then the name. */
    private static List<String> byPrecedence(Definitions definitions) {
        Map<String, Integer> depths = new HashMap<>();
        Set<String> level = definitions.group(ALL).children();
        for (int depth = 1; !level.isEmpty(); depth++) {
            if (depth > MAX_DEPTH) {
                throw ProblemException.cannotStart("the inventory's groups nest deeper than the limit of " + MAX_DEPTH
                        + ", at '" + level.iterator().next() + "'.");
            }
            Set<String> next = new HashSet<>();
            for (String group : level) {
                depths.put(group, depth);
                next.addAll(definitions.group(group).children());
            }
            level = next;
        }
        List<Rank> ranks = new ArrayList<>();
        for (Map.Entry<String, Integer> group : depths.entrySet()) {
            Object priority = definitions.group(group.getKey()).variables().get(PRIORITY);
            ranks.add(new Rank(
                    group.getValue(), priority instanceof Number number ? number.longValue() : 1, group.getKey()));
        }
        return ranks.stream().sorted().map(Rank::name).toList();
    }

    private record Rank(int depth, long priority, String name) implements Comparable<Rank> {
        @Override
        public int compareTo(Rank other) {
            if (depth != other.depth) {
                return Integer.compare(depth, other.depth);
            }
            return priority != other.priority ? Long.compare(priority, other.priority) : name.compareTo(other.name);
        }
    }
}
