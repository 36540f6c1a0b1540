package dev.fabricbench.engine.variables;

import static java.util.Objects.requireNonNullElseGet;

import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.engine.inventory.InventoryEditor;
import dev.fabricbench.engine.module.Effect;
import dev.fabricbench.engine.template.HostVariables;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Variable;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The run's inventory as tasks have changed it, and what each host remembers. It is also {@code hostvars}. */
public final class Hosts implements HostVariables {
    private final Map<String, HostMemory> memories = new ConcurrentHashMap<>();
    private final Scope globals;
    private Inventory defined;
    private Path playbookDirectory = Path.of("");
    private volatile Inventory current;
    /** The changes that nobody has looked at yet. */
    private volatile @Nullable InventoryEditor edits;

    /** The globals are the extra variables, and the magic ones that hold for the whole run. */
    public Hosts(Inventory inventory, Scope globals) {
        this.globals = globals.with(new Computed(Set.of("groups", "playbook_dir"), this::magic));
        this.defined = inventory;
        this.current = inventory;
    }

    public Inventory inventory() {
        if (edits != null) {
            finishEdits();
        }
        return current;
    }

    public HostMemory memory(String host) {
        return memories.computeIfAbsent(host, unused -> new HostMemory());
    }

    /** Takes the group_vars and host_vars beside the playbook whose play comes next. */
    public synchronized void enter(Path directory) {
        if (!directory.equals(playbookDirectory)) {
            finishEdits();
            playbookDirectory = directory;
            redefine(defined);
        }
    }

    /** Applies what a module asked for on behalf of a host. */
    public void apply(Effect effect, String host) {
        if (effect instanceof Effect.Facts facts) {
            memory(host).gather(facts.values());
        } else if (effect instanceof Effect.SetFacts facts) {
            memory(host).set(facts.values());
            if (facts.cacheable()) {
                memory(host).gather(facts.values());
            }
        } else if (effect instanceof Effect.IncludeVariables variables) {
            memory(host).include(variables.values());
        } else {
            change(effect, host);
        }
    }

    public boolean changesInventory(Effect effect, String host) {
        Inventory known = inventory();
        if (effect instanceof Effect.AddHost added) {
            return !known.contains(added.name())
                    || known.isImplicitLocalhost(added.name())
                    || !isInAll(added.name(), added.groups().stream())
                    || !known.variables(added.name())
                            .entrySet()
                            .containsAll(Unevaluated.all(added.variables()).entrySet());
        }
        return effect instanceof Effect.JoinGroup joined
                && !isInAll(host, Stream.concat(Stream.of(joined.group()), joined.parents().stream()));
    }

    @Override
    public Collection<String> hosts() {
        return inventory().hosts();
    }

    @Override
    public @Nullable Scope scopeOf(String host) {
        return inventory().contains(host)
                ? Layers.of(inventoryAndFacts(host), memory(host).variables(), globals(), identity(host))
                : null;
    }

    Scope inventoryAndFacts(String host) {
        return Scope.authored(inventory().variables(host)).with(memory(host).facts());
    }

    /** What no other variable can hide. {@code hostvars} is not listed, since it would then contain itself. */
    Scope globals() {
        return new Scope() {
            @Override
            public @Nullable Variable find(String name) {
                return name.equals("hostvars") ? Variable.data(Hosts.this) : globals.find(name);
            }

            @Override
            public Set<String> names() {
                return globals.names();
            }
        };
    }

    /** A name may have come from a node, through add_host, so it is never evaluated. */
    static Scope identity(String host) {
        return Scope.data(Map.of("inventory_hostname", host));
    }

    private synchronized Object magic(String name) {
        return name.equals("groups") ? inventory().groups() : playbookDirectory.toString();
    }

    private boolean isInAll(String host, Stream<String> groups) {
        List<String> own = inventory().groupNames(host);
        return groups.allMatch(group -> group.equals("all") || own.contains(group));
    }

    private synchronized void change(Effect effect, String host) {
        InventoryEditor editor = requireNonNullElseGet(edits, defined::edit);
        edits = editor;
        if (effect instanceof Effect.AddHost added) {
            editor.addHost(added.name(), added.groups(), Unevaluated.all(added.variables()));
        } else if (effect instanceof Effect.JoinGroup joined) {
            editor.addHost(host, List.of(joined.group()), Map.of());
            joined.parents().forEach(parent -> editor.addChildGroup(parent, joined.group()));
        }
    }

    private synchronized void finishEdits() {
        InventoryEditor editor = edits;
        if (editor != null) {
            redefine(editor.finish());
            edits = null;
        }
    }

    private void redefine(Inventory inventory) {
        defined = inventory;
        current = inventory.withVariablesFrom(playbookDirectory);
    }
}
