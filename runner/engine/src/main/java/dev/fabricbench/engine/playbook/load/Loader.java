package dev.fabricbench.engine.playbook.load;

import dev.fabricbench.engine.module.catalog.ModuleCatalog;
import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Ancestry;
import dev.fabricbench.engine.playbook.Bindings;
import dev.fabricbench.engine.playbook.Play;
import dev.fabricbench.engine.playbook.PlayRoles;
import dev.fabricbench.engine.playbook.PlayVariables;
import dev.fabricbench.engine.playbook.Playbook;
import dev.fabricbench.engine.playbook.Step;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.remote.problem.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Loads playbooks before a run, and dynamic includes during it. Each load reports all its problems at once. */
public final class Loader {
    /** How deep includes, imports and roles may nest. */
    public static final int MAX_DEPTH = 200;
    /** How many tasks and roles one load may expand to. */
    public static final int MAX_STEPS = 100_000;

    /** What a dynamic include adds to its play. */
    public record Included(String source, List<Step> steps, List<List<Task>> handlers, PlayRoles roles) {}

    private final LoadCache library;

    /**
     * Creates a loader that any thread may use.
     *
     * @param extraVariables those of {@code -e}, which the names of imports may use
     * @param rolesPath where roles are looked for after the playbook's own
     */
    public Loader(
            ModuleCatalog modules,
            Templates templates,
            Scope extraVariables,
            List<Path> rolesPath,
            Consumer<String> warnings) {
        library = new LoadCache(modules, templates, extraVariables, rolesPath, warnings, new ConcurrentHashMap<>());
    }

    /** Also warns of what the dynamic includes would be refused for, as far as their targets are known. */
    public List<Playbook> playbooks(List<PlaybookSource> sources) {
        LoadState reading = new LoadState(library);
        List<Playbook> playbooks = new ArrayList<>();
        List<Play> unchecked = new ArrayList<>();
        for (PlaybookSource source : sources) {
            List<Play> plays = new PlaybookReader(reading, source).read();
            playbooks.add(new Playbook(source.file(), plays));
            unchecked.addAll(source.looksAhead() ? plays : List.of());
        }
        reading.finish();
        unchecked.forEach(new IncludeLookAhead(library)::check);
        return List.copyOf(playbooks);
    }

    /**
     * Loads what an include names. A file or role that is missing has the category CANNOT_START.
     *
     * @param arguments the include's, rendered
     * @param loopVariables the item that it is loaded for
     */
    public Included include(
            Location location,
            Action.Include include,
            Map<String, @Nullable Object> arguments,
            Bindings loopVariables,
            PlayVariables variables,
            PlayRoles roles) {
        LoadState reading = new LoadState(library);
        Included included = read(
                location,
                include,
                arguments,
                include.inside().withParameters(loopVariables),
                new PlayParts(reading, variables, roles));
        reading.finish();
        return included;
    }

    /** Gives what can be read, and leaves the problems with the load. */
    static Included read(
            Location location,
            Action.Include include,
            Map<String, @Nullable Object> arguments,
            Ancestry inside,
            PlayParts parts) {
        String source;
        List<Step> steps;
        if (include instanceof Action.IncludeRole role) {
            source = String.valueOf(arguments.get("name"));
            steps = new RoleReader(parts).included(location, arguments, role.given(), inside, false);
        } else {
            boolean isHandler = include instanceof Action.IncludeTasks tasks && tasks.isHandler();
            source = String.valueOf(arguments.get("file"));
            steps = new StepReader(parts, isHandler).file(location, source, inside, false);
        }
        return new Included(source, steps, parts.handlers(), parts.roles());
    }
}
