package dev.fabricbench.engine.inventory;

import static java.util.Objects.requireNonNull;

import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What an inventory's sources say, as they are read. */
final class Definitions {
    static final String ALL = "all";
    static final String UNGROUPED = "ungrouped";

    /** How often hosts may be named, with ranges expanded. */
    private static final int MAX_ENTRIES = 1_000_000;

    /** A group with its direct members. */
    record Group(Set<String> hosts, Set<String> children, Map<String, @Nullable Object> variables) {}

    private final Map<String, Group> groups = new LinkedHashMap<>();
    private final Map<String, Map<String, @Nullable Object>> hosts = new LinkedHashMap<>();
    private Map<String, @Nullable Object> origin = Map.of();
    private final List<String> warnings = new ArrayList<>();
    private int entries;

    Definitions() {
        group(ALL).children().add(UNGROUPED);
        group(UNGROUPED);
    }

    Definitions copy() {
        Definitions copy = new Definitions();
        groups.forEach((name, group) -> copy.groups.put(
                name,
                new Group(
                        new LinkedHashSet<>(group.hosts()),
                        new LinkedHashSet<>(group.children()),
                        new LinkedHashMap<>(group.variables()))));
        hosts.forEach((name, variables) -> copy.hosts.put(name, new LinkedHashMap<>(variables)));
        return copy;
    }

    Map<String, Group> groups() {
        return groups;
    }

    Map<String, Map<String, @Nullable Object>> hosts() {
        return hosts;
    }

    List<String> warnings() {
        return warnings;
    }

    /** Gives a group, creating it if need be. */
    Group group(String name) {
        Group group = groups.get(name);
        if (group == null) {
            group = new Group(new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashMap<>());
            groups.put(name, group);
        }
        return group;
    }

    /** Names the source that the following hosts come from. */
    void readingFrom(String file, String folder) {
        origin = new TreeMap<>(Map.of("inventory_file", file, "inventory_dir", folder));
    }

    /** Adds the hosts of an entry such as {@code cn[01:16]:2222}. */
    void addHosts(String entry, String group, Map<String, ? extends @Nullable Object> variables, Location location) {
        HostNames.Address address = HostNames.address(entry);
        for (String host : HostNames.expand(address.host(), location)) {
            if (++entries > MAX_ENTRIES) {
                throw ProblemException.invalid(
                        location,
                        "the inventory names hosts more than the limit of " + MAX_ENTRIES
                                + " times, with ranges expanded.");
            }
            if (address.port() != null && !hosts.containsKey(host)) {
                addHost(host, group, Map.of("ansible_port", address.port()));
            }
            addHost(host, group, variables);
        }
        if (hosts.size() > Inventory.MAX_HOSTS) {
            throw HostNames.tooMany(location);
        }
    }

    void addHost(String host, String group, Map<String, ? extends @Nullable Object> variables) {
        if (!hosts.containsKey(host)) {
            hosts.put(host, new LinkedHashMap<>(origin));
        }
        requireNonNull(hosts.get(host)).putAll(variables);
        group(group).hosts().add(host);
    }

    void addChild(String parent, String child, @Nullable Location location) {
        group(parent);
        if (child.equals(ALL) || withDescendants(child).contains(parent)) {
            throw ProblemException.invalid(
                    location,
                    "the group '" + child + "' cannot be a child of '" + parent + "', because it contains that group.");
        }
        group(parent).children().add(child);
    }

    /** Lists a group and all groups under it, level by level. */
    Set<String> withDescendants(String name) {
        Set<String> found = new LinkedHashSet<>();
        Deque<String> waiting = new ArrayDeque<>(List.of(name));
        while (!waiting.isEmpty()) {
            String next = waiting.remove();
            if (found.add(next)) {
                waiting.addAll(group(next).children());
            }
        }
        return found;
    }
}
