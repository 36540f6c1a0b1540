package dev.fabricbench.engine.inventory;

import dev.fabricbench.engine.yaml.UnsafeText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;

/** Writes hosts, groups and variables as one YAML inventory that Ansible reads. */
public final class InventoryWriter {
    private static final Set<String> MAGIC =
            Set.of("inventory_hostname", "inventory_hostname_short", "group_names", "inventory_file", "inventory_dir");

    private InventoryWriter() {}

    /** The variables are each host's own, in full. Those that all hosts share are written once. */
    public static String write(Map<String, Map<String, @Nullable Object>> hosts, Map<String, List<String>> groups) {
        Map<String, @Nullable Object> shared =
                new LinkedHashMap<>(hosts.values().stream().findFirst().orElse(Map.of()));
        shared.keySet().removeAll(MAGIC);
        hosts.values().forEach(variables -> shared.entrySet().retainAll(variables.entrySet()));
        Map<String, Object> own = new LinkedHashMap<>();
        hosts.forEach((host, variables) -> {
            Map<String, @Nullable Object> rest = new LinkedHashMap<>(variables);
            rest.keySet().removeIf(name -> MAGIC.contains(name) || shared.containsKey(name));
            own.put(host, rest);
        });
        Map<String, Object> children = new LinkedHashMap<>();
        groups.forEach((group, members) -> {
            Map<String, Object> listed = new LinkedHashMap<>();
            members.stream().filter(hosts::containsKey).forEach(host -> listed.put(host, Map.of()));
            children.put(group, Map.of("hosts", listed));
        });
        children.keySet().removeAll(Set.of(Definitions.ALL, Definitions.UNGROUPED));
        Map<String, Object> all = new LinkedHashMap<>();
        all.put("vars", shared);
        all.put("hosts", own);
        all.put("children", children);
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setSplitLines(false);
        options.setDereferenceAliases(true);
        return new org.yaml.snakeyaml.Yaml(new WithUnsafeText(options), options).dump(Map.of(Definitions.ALL, all));
    }

    private static final class WithUnsafeText extends Representer {
        WithUnsafeText(DumperOptions options) {
            super(options);
            representers.put(
                    UnsafeText.class,
                    text -> representScalar(
                            new Tag("!unsafe"), text.toString(), DumperOptions.ScalarStyle.DOUBLE_QUOTED));
        }
    }
}
