package dev.fabricbench.engine.playbook.load;

import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Ancestry;
import dev.fabricbench.engine.playbook.Bindings;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Keywords;
import dev.fabricbench.engine.playbook.Role;
import dev.fabricbench.engine.playbook.Step;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.yaml.YamlNode;
import dev.fabricbench.remote.problem.Location;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a role with its dependencies, and adds their handlers and variables to the play. */
record RoleReader(PlayParts parts) {
    private static final Set<String> NAMING_KEYS = Set.of("role", "name", "vars");

    /**
     * How a playbook asks for a role.
     *
     * @param options those of include_role or import_role, such as tasks_from
     */
    private record Use(
            Location location,
            String name,
            Map<Keyword, Object> keywords,
            Map<String, @Nullable Object> given,
            Map<String, @Nullable Object> parameters,
            Map<String, @Nullable Object> options) {
        Optional<String> from(String part) {
            return Optional.ofNullable(options.get(part + "_from")).map(Object::toString);
        }

        Optional<Boolean> flag(String option) {
            return Optional.ofNullable(options.get(option)).map(value -> Keyword.flag(option, value));
        }

        boolean isIncluded() {
            return !options.isEmpty();
        }
    }

    /** A role whose variables and dependencies have been read. Its tasks need them all. */
    private record Found(Use use, RoleFolder folder, Role role, List<Found> dependencies) {}

    /** Reads an entry of a play's {@code roles}. */
    List<Step> listed(YamlNode entry, Ancestry outer) {
        return use(entry, outer).map(use -> read(use, outer, true)).orElse(List.of());
    }

    /** Reads the role of an import_role or an include_role, given its rendered options. */
    List<Step> included(
            Location location,
            Map<String, @Nullable Object> options,
            Map<String, @Nullable Object> given,
            Ancestry outer,
            boolean isImport) {
        Use use = new Use(location, String.valueOf(options.get("name")), Map.of(), given, Map.of(), options);
        Ancestry inside = outer.withParameters(
                Bindings.NONE.withAuthored(outer.role().map(Role::parameters).orElse(Map.of())));
        return reading()
                .attempt(location, () -> read(use, inside, use.flag("public").orElse(isImport)))
                .orElse(List.of());
    }

    private List<Step> read(Use use, Ancestry outer, boolean isPublic) {
        List<Found> found = find(use, outer, Optional.empty());
        if (!reading().isWithinLimit()) {
            return List.of();
        }
        found.forEach(role -> parts.addRole(role.role(), isPublic));
        return found.stream().map(role -> steps(role, outer)).toList();
    }

    private Optional<Use> use(YamlNode entry, Ancestry outer) {
        Location location = entry.location();
        if (!(entry instanceof YamlNode.Mapping mapping)) {
            return parts.renderEarly(location, entry.value(), outer)
                    .map(name -> new Use(location, name.toString(), Map.of(), Map.of(), Map.of(), Map.of()));
        }
        KeywordReader reader = new KeywordReader(reading());
        Map<String, @Nullable Object> parameters = new LinkedHashMap<>(mapping.byName());
        parameters.keySet().removeIf(key -> NAMING_KEYS.contains(key) || KeywordReader.OF_BLOCK.containsKey(key));
        TemplateCheck.lenient(reading()).value(location, parameters);
        Optional<YamlNode> name = mapping.get("role").or(() -> mapping.get("name"));
        if (name.isEmpty()) {
            reading().invalid(location, "the entry names no role. Add 'role: NAME'.");
        }
        return name.flatMap(node -> parts.renderEarly(location, node.value(), outer))
                .map(text -> new Use(
                        location,
                        text.toString(),
                        reader.keywords(mapping, KeywordReader.OF_BLOCK),
                        reader.variables(mapping),
                        parameters,
                        Map.of()));
    }

    private List<Found> find(Use use, Ancestry outer, Optional<Path> dependent) {
        Location at = use.location();
        return reading()
                .attempt(at, () -> RoleFolder.find(reading(), use.name(), outer, dependent))
                .map(folder -> reading().within(folder.directory(), at, () -> List.of(describe(use, folder, outer))))
                .orElse(List.of());
    }

    private Found describe(Use use, RoleFolder folder, Ancestry outer) {
        Location at = use.location();
        List<Found> dependencies = folder.meta("dependencies", at).stream()
                .flatMap(node -> reading().items(node, "'dependencies'").stream())
                .flatMap(entry -> use(entry, outer).stream())
                .flatMap(needed -> find(needed, outer, Optional.of(folder.directory())).stream())
                .toList();
        Role role = new Role(
                folder.name(),
                folder.directory(),
                folder.variables("defaults", use.from("defaults"), at),
                folder.variables("vars", use.from("vars"), at),
                use.given(),
                use.parameters(),
                dependencies.stream().map(Found::role).toList());
        return new Found(use, folder, role, dependencies);
    }

    private Step steps(Found found, Ancestry outer) {
        Use use = found.use();
        Ancestry inside = outer.with(use.keywords()).inRole(found.role());
        List<Step> dependencies = found.dependencies().stream()
                .map(needed -> steps(needed, inside))
                .toList();
        parts.addHandlers(part(found, "handlers", inside));
        List<Step> body = Stream.concat(validation(found, inside).stream(), part(found, "tasks", inside).stream())
                .toList();
        List<?> identity = List.of(
                found.role().directory(),
                use.parameters(),
                use.given(),
                use.isIncluded(),
                Stream.of("tasks", "vars", "defaults", "handlers")
                        .map(use::from)
                        .toList(),
                Keywords.flatten(use.keywords().get(Keyword.WHEN)),
                Keywords.flatten(use.keywords().get(Keyword.TAGS)));
        return new Step.RoleRun(identity, isRepeatable(found), dependencies, body);
    }

    private List<Step> part(Found found, String part, Ancestry inside) {
        Location at = found.use().location();
        return found.folder()
                .file(part, found.use().from(part), at)
                .map(file -> new StepReader(parts, part.equals("handlers")).file(at, file, inside))
                .orElse(List.of());
    }

    /** A role that declares its arguments starts with a task that checks them. */
    private static Optional<Step> validation(Found found, Ancestry inside) {
        Use use = found.use();
        String entryPoint = use.from("tasks").orElse("main");
        return found.folder()
                .argumentSpec(entryPoint, use.location())
                .filter(options -> use.flag("rolespec_validate").orElse(true))
                .map(options -> new Task(
                        use.location(),
                        "Validating arguments against arg spec '" + entryPoint + "'",
                        new Action.Call("validate_argument_spec", Map.of("argument_spec", options), List.of()),
                        Optional.empty(),
                        inside.with(Keyword.TAGS, "always")));
    }

    private boolean isRepeatable(Found found) {
        Use use = found.use();
        if (use.isIncluded()) {
            return use.flag("allow_duplicates").orElse(true);
        }
        return found.folder()
                .meta("allow_duplicates", use.location())
                .flatMap(node -> reading()
                        .attempt(node.location(), () -> Keyword.flag("allow_duplicates", String.valueOf(node.value()))))
                .orElse(false);
    }

    private LoadState reading() {
        return parts.reading();
    }
}
