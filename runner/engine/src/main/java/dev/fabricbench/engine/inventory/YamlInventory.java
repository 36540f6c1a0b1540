package dev.fabricbench.engine.inventory;

import dev.fabricbench.engine.yaml.YamlNode;
import dev.fabricbench.engine.yaml.YamlNode.Entry;
import dev.fabricbench.engine.yaml.YamlNode.Mapping;
import dev.fabricbench.engine.yaml.YamlNode.Scalar;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.List;

/** Reads an inventory in YAML's shape: groups that hold hosts, vars and children. */
final class YamlInventory {
    static final String CONVERT = "Convert it with: ansible-inventory -i SOURCE --list --yaml > inventory.yaml";
    private static final List<String> SECTIONS = List.of("hosts", "vars", "children");

    private YamlInventory() {}

    static void read(YamlNode document, Definitions into) {
        if (!(document instanceof Mapping groups)) {
            throw ProblemException.invalid(
                    document.location(), "a YAML inventory must be a mapping of groups, such as 'all:'.");
        }
        if (groups.get("plugin").orElse(null) instanceof Scalar plugin && plugin.value() != null) {
            throw ProblemException.invalid(
                    plugin.location(), "the inventory plug-in " + plugin.text() + " is not supported. " + CONVERT);
        }
        for (Entry group : groups.entries()) {
            readGroup(group, into);
        }
    }

    private static void readGroup(Entry group, Definitions into) {
        into.group(group.name());
        for (Entry section : mapping(group).entries()) {
            switch (section.name()) {
                case "vars" ->
                    into.group(group.name()).variables().putAll(mapping(section).byName());
                case "hosts" -> {
                    for (Entry host : members(section)) {
                        into.addHosts(host.name(), group.name(), mapping(host).byName(), host.location());
                    }
                }
                case "children" -> {
                    for (Entry child : members(section)) {
                        readGroup(child, into);
                        into.addChild(group.name(), child.name(), child.location());
                    }
                }
                default ->
                    throw ProblemException.invalid(
                            section.location(),
                            Suggestions.unknown("key", section.name(), SECTIONS)
                                    + " A group holds only hosts, vars and children.");
            }
        }
    }

    /** A single host or child may be written as text. */
    private static List<Entry> members(Entry section) {
        if (section.node() instanceof Scalar only && only.value() instanceof String) {
            return List.of(new Entry(only, new Scalar(null, "", only.location())));
        }
        return mapping(section).entries();
    }

    private static Mapping mapping(Entry entry) {
        if (entry.node() instanceof Mapping mapping) {
            return mapping;
        }
        if (entry.node().value() == null) {
            return new Mapping(List.of(), entry.location());
        }
        throw ProblemException.invalid(
                entry.location(),
                "'" + entry.name() + "' must hold a mapping: write each entry as 'name:', without a dash.");
    }
}
