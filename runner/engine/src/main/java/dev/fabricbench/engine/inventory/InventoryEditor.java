package dev.fabricbench.engine.inventory;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Collects what add_host and group_by change, so that any number of changes costs one copy of the inventory. */
public final class InventoryEditor {
    private final Definitions draft;
    private final Function<Definitions, Inventory> indexer;

    InventoryEditor(Definitions draft, Function<Definitions, Inventory> indexer) {
        this.draft = draft;
        this.indexer = indexer;
    }

    /** Adds a host, or adds to its groups and variables. One that is known keeps its place in "all". */
    public InventoryEditor addHost(
            String host, List<String> groups, Map<String, ? extends @Nullable Object> variables) {
        Map<String, @Nullable Object> known = draft.hosts().get(host);
        if (known == null) {
            draft.addHost(host, Definitions.ALL, variables);
        } else {
            known.putAll(variables);
        }
        groups.forEach(group -> draft.addHost(host, group, Map.of()));
        return this;
    }

    /** Makes one group the child of another, creating either if need be. */
    public void addChildGroup(String parent, String child) {
        draft.addChild(parent, child, null);
    }

    /** Gives the changed inventory, and ends this editor's use. */
    public Inventory finish() {
        return indexer.apply(draft);
    }
}
