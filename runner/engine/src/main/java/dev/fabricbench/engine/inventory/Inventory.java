package dev.fabricbench.engine.inventory;

import dev.fabricbench.engine.yaml.Yaml;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Problems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Hosts, groups and their variables. Instances never change, and serve all threads.
 *
 * <p>Every variable is as its author wrote it: templates in it are not yet evaluated.
 */
public final class Inventory {
    public static final int MAX_HOSTS = 100_000;
    private static final Set<String> LOCAL_NAMES = Set.of("localhost", "127.0.0.1", "::1");

    private final Definitions definitions;
    private final List<VariableFolder> folders;
    private final Hierarchy hierarchy;
    private final List<String> limit;
    private final Map<String, Map<String, @Nullable Object>> variablesByHost = new ConcurrentHashMap<>();

    private Inventory(Definitions definitions, Hierarchy hierarchy, List<VariableFolder> folders, List<String> limit) {
        this.definitions = definitions;
        this.hierarchy = hierarchy;
        this.folders = List.copyOf(folders);
        this.limit = limit;
    }

    /**
     * Reads the arguments of {@code -i}: INI, YAML or JSON files, folders of them, or lists such as {@code a,b}.
     *
     * @throws ProblemException if a source is missing or invalid
     */
    public static Inventory load(List<String> sources) {
        Definitions definitions = new Definitions();
        List<VariableFolder> folders = new ArrayList<>();
        Problems problems = new Problems();
        for (String source : sources) {
            problems.attempt(() -> Sources.read(source, definitions))
                    .flatMap(Function.identity())
                    .ifPresent(folder -> folders.add(new VariableFolder(folder)));
        }
        problems.throwIfAny(ProblemException.Category.CANNOT_START);
        return new Inventory(definitions, new Hierarchy(definitions), folders, List.of());
    }

    /**
     * Reads YAML or JSON text in the shape of a YAML inventory, such as a stack's output.
     *
     * @param source what messages call the text
     */
    public static Inventory parse(String text, String source) {
        Definitions definitions = new Definitions();
        try {
            YamlInventory.read(Yaml.parse(text, source), definitions);
        } catch (ProblemException e) {
            throw new ProblemException(ProblemException.Category.CANNOT_START, e.problems());
        }
        return new Inventory(definitions, new Hierarchy(definitions), List.of(), List.of());
    }

    /** Adds the group_vars and host_vars in a playbook's folder, which win over those beside the inventory. */
    public Inventory withVariablesFrom(Path folder) {
        List<VariableFolder> extended = new ArrayList<>(folders);
        extended.add(new VariableFolder(folder));
        return new Inventory(definitions, hierarchy, extended, limit);
    }

    /** Narrows {@link #select} as {@code --limit} does. A term {@code @FILE} reads one pattern a line. */
    public Inventory limitedTo(String pattern) {
        return new Inventory(definitions, hierarchy, folders, HostPatterns.splitLimit(pattern));
    }

    /** Starts a changed copy. */
    public InventoryEditor edit() {
        return new InventoryEditor(
                definitions.copy(), changed -> new Inventory(changed, new Hierarchy(changed), folders, limit));
    }

    /** Lists every host, whatever the limit. The implicit localhost is not among them. */
    public List<String> hosts() {
        return hierarchy.members(Definitions.ALL);
    }

    /** Tells whether a name is a host of the inventory, or the implicit localhost. */
    public boolean contains(String host) {
        return definitions.hosts().containsKey(host) || LOCAL_NAMES.contains(host);
    }

    /** Tells whether a name stands for this machine without being listed. */
    public boolean isImplicitLocalhost(String host) {
        return LOCAL_NAMES.contains(host) && !definitions.hosts().containsKey(host);
    }

    /** Gives the hosts that a pattern such as {@code gpu:&rack1:!gpu3} selects, within the limit. */
    public List<String> select(String pattern) {
        List<String> selected = selectIgnoringLimit(pattern);
        if (limit.isEmpty()) {
            return selected;
        }
        Set<String> allowed = patterns().select(limit);
        return selected.stream().filter(allowed::contains).toList();
    }

    public List<String> selectIgnoringLimit(String pattern) {
        return List.copyOf(patterns().select(HostPatterns.split(pattern)));
    }

    /** Gives a warning for each line of the sources that may not mean what it seems to. */
    public List<String> warnings() {
        return List.copyOf(definitions.warnings());
    }

    /** Gives a warning for each term of a pattern that matches no host and no group. */
    public List<String> warningsAbout(String pattern) {
        return patterns().warnings(HostPatterns.split(pattern));
    }

    /** Gives the same for the terms of the limit. */
    public List<String> warningsAboutLimit() {
        return patterns().warnings(limit);
    }

    /** Gives each group's hosts, with those of its children: the variable {@code groups}. */
    public Map<String, List<String>> groups() {
        return hierarchy.members();
    }

    /** Gives a host's groups in alphabetical order and without "all": the variable {@code group_names}. */
    public List<String> groupNames(String host) {
        return hierarchy.groupsOf(host).stream().sorted().toList();
    }

    /**
     * Gives a host's variables, merged in Ansible's order of precedence.
     *
     * <p>They include {@code inventory_hostname}, {@code inventory_hostname_short}, {@code group_names},
     * {@code inventory_file} and {@code inventory_dir}.
     */
    public Map<String, @Nullable Object> variables(String host) {
        return variablesByHost.computeIfAbsent(host, this::merge);
    }

    private Map<String, @Nullable Object> merge(String host) {
        List<String> groups = new ArrayList<>(List.of(Definitions.ALL));
        groups.addAll(hierarchy.groupsOf(host));
        Map<String, @Nullable Object> merged = new LinkedHashMap<>();
        for (String group : groups) {
            merged.putAll(definitions.group(group).variables());
        }
        merged.remove(Hierarchy.PRIORITY);
        for (VariableFolder folder : folders) {
            merged.putAll(folder.ofGroup(Definitions.ALL));
        }
        for (VariableFolder folder : folders) {
            for (String group : hierarchy.groupsOf(host)) {
                merged.putAll(folder.ofGroup(group));
            }
        }
        if (isImplicitLocalhost(host)) {
            merged.put("ansible_connection", "local");
        }
        merged.putAll(definitions.hosts().getOrDefault(host, Map.of()));
        for (VariableFolder folder : folders) {
            merged.putAll(folder.ofHost(host));
        }
        merged.put("inventory_hostname", host);
        merged.put("inventory_hostname_short", HostNames.shorten(host));
        merged.put("group_names", groupNames(host));
        return Collections.unmodifiableMap(merged);
    }

    private HostPatterns patterns() {
        return new HostPatterns(hierarchy.members(), definitions.hosts().keySet(), LOCAL_NAMES);
    }
}
