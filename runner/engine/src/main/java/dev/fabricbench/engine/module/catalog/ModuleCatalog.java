package dev.fabricbench.engine.module.catalog;

import dev.fabricbench.engine.module.TaskModule;
import dev.fabricbench.engine.module.account.AccountModules;
import dev.fabricbench.engine.module.command.CommandModules;
import dev.fabricbench.engine.module.control.ControlModules;
import dev.fabricbench.engine.module.facts.FactModules;
import dev.fabricbench.engine.module.file.FileModules;
import dev.fabricbench.engine.module.packages.PackageModules;
import dev.fabricbench.engine.module.source.SourceModules;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.system.SystemModules;
import dev.fabricbench.engine.module.text.TextModules;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The modules that playbooks can name. */
public final class ModuleCatalog {
    /** Most used first: a family is loaded only when none before it has the name, which shortens the start. */
    private static final List<Supplier<List<TaskModule>>> FAMILIES = List.of(
            FactModules::all,
            CommandModules::all,
            FileModules::all,
            TextModules::all,
            ControlModules::all,
            PackageModules::all,
            SystemModules::all,
            SourceModules::all,
            AccountModules::all);

    private final Map<String, TaskModule> byName = new LinkedHashMap<>();
    private final Iterator<Supplier<List<TaskModule>>> unloaded = FAMILIES.iterator();

    private ModuleCatalog() {}

    /** The standard modules, and those that need the services of a run, such as the benchmark step. */
    public static ModuleCatalog standard(TaskModule... more) {
        ModuleCatalog catalog = new ModuleCatalog();
        catalog.add(List.of(more));
        return catalog;
    }

    /** Finds a module by its short or its full name. */
    public synchronized Optional<TaskModule> find(String name) {
        while (!byName.containsKey(name) && unloaded.hasNext()) {
            add(unloaded.next().get());
        }
        return Optional.ofNullable(byName.get(name));
    }

    public Optional<ModuleSpec> spec(String name) {
        return find(name).map(TaskModule::spec);
    }

    /** Every name that {@link #find} knows. */
    public synchronized List<String> names() {
        unloaded.forEachRemaining(family -> add(family.get()));
        return List.copyOf(byName.keySet());
    }

    /** Every module once, in the order of the short names. */
    public List<ModuleSpec> specs() {
        return names().stream()
                .map(name -> find(name).orElseThrow())
                .distinct()
                .map(TaskModule::spec)
                .sorted(Comparator.comparing(ModuleSpec::name))
                .toList();
    }

    private void add(List<TaskModule> modules) {
        for (TaskModule module : modules) {
            module.spec().names().forEach(name -> byName.put(name, module));
        }
    }
}
