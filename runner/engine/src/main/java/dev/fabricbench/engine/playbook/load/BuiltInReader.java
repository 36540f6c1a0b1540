package dev.fabricbench.engine.playbook.load;

import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Ancestry;
import dev.fabricbench.engine.playbook.Bindings;
import dev.fabricbench.engine.playbook.KeyValues;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Step;
import dev.fabricbench.engine.template.Omit;
import dev.fabricbench.engine.yaml.YamlNode;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the actions that are no modules: imports, includes and meta. */
record BuiltInReader(TaskReader task, RawAction written, Ancestry ancestry) {
    private static final List<String> ROLE_OPTIONS = List.of(
            "name",
            "tasks_from",
            "vars_from",
            "defaults_from",
            "handlers_from",
            "allow_duplicates",
            "public",
            "rolespec_validate");
    private static final Set<Keyword> OF_INCLUDE = Set.of(
            Keyword.COLLECTIONS,
            Keyword.IGNORE_ERRORS,
            Keyword.LISTEN,
            Keyword.NO_LOG,
            Keyword.REGISTER,
            Keyword.RUN_ONCE,
            Keyword.TAGS,
            Keyword.TIMEOUT,
            Keyword.WHEN);

    List<Step> read() {
        return switch (action()) {
            case "import_tasks" -> importTasks();
            case "import_role" -> importRole();
            case "include_tasks" ->
                include(new Action.IncludeTasks(
                        arguments(List.of("file")), inside(), task.steps().handlers()));
            case "include_role" -> include(new Action.IncludeRole(roleArguments(), ownVariables(), inside()));
            default -> List.of(task.task(meta(), ancestry));
        };
    }

    private List<Step> importTasks() {
        refuseLoop();
        return parts().renderEarly(
                        written.location(), arguments(List.of("file")).get("file"), ancestry)
                .map(file -> task.steps().file(written.location(), file.toString(), ancestry, true))
                .orElse(List.of());
    }

    private List<Step> importRole() {
        refuseLoop();
        Map<String, @Nullable Object> rendered = new LinkedHashMap<>();
        for (Map.Entry<String, @Nullable Object> argument : roleArguments().entrySet()) {
            Optional<Object> value = parts().renderEarly(written.location(), argument.getValue(), ancestry);
            if (value.isEmpty()) {
                return List.of();
            }
            value.filter(given -> given != Omit.VALUE).ifPresent(given -> rendered.put(argument.getKey(), given));
        }
        return new RoleReader(parts()).included(written.location(), rendered, ownVariables(), ancestry, true);
    }

    private List<Step> include(Action.Include include) {
        for (YamlNode.Entry entry : task.mapping().entries()) {
            Keyword keyword = KeywordReader.OF_HANDLER.get(entry.name());
            if (keyword != null && !OF_INCLUDE.contains(keyword)) {
                task.reading()
                        .invalid(
                                entry.location(),
                                "the keyword '" + entry.name() + "' cannot stand on " + action()
                                        + ". Put it under the option 'apply', or on a block around the include.");
            }
        }
        TemplateCheck.lenient(task.reading()).value(written.location(), include.arguments());
        return List.of(task.task(include, ancestry));
    }

    /** Included tasks get the include's vars and what it applies, but none of its own keywords. */
    private Ancestry inside() {
        Map<String, @Nullable Object> variables = ownVariables();
        Ancestry inside = task.outer().withVariables(variables).withParameters(Bindings.NONE.withAuthored(variables));
        Optional<YamlNode.Mapping> apply =
                written.entry("apply").flatMap(entry -> task.reading().mapping(entry.node(), "'apply'"));
        KeywordReader reader = new KeywordReader(task.reading());
        apply.ifPresent(
                mapping -> reader.refuseUnknown(mapping, "apply", KeywordReader.OF_BLOCK, Set.of("name", "vars")));
        return apply.map(mapping -> reader.read(mapping, KeywordReader.OF_BLOCK, inside))
                .orElse(inside);
    }

    private Map<String, @Nullable Object> roleArguments() {
        if (task.steps().handlers()) {
            throw ProblemException.invalid(written.location(), action() + " cannot be a handler. Use include_tasks.");
        }
        return arguments(ROLE_OPTIONS);
    }

    /** The first option is required, and may be given as free-form text. */
    private Map<String, @Nullable Object> arguments(List<String> options) {
        String main = options.get(0);
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        written.arguments().forEach((key, value) -> {
            String option = key.equals(main.equals("file") ? KeyValues.FREE_FORM : "role") ? main : key;
            if (options.contains(option)) {
                arguments.put(option, value);
            } else if (!key.equals(KeyValues.FREE_FORM) && !(key.equals("apply") && action().startsWith("include"))) {
                task.reading()
                        .invalid(written.locate(key), action() + ": " + Suggestions.unknown("option", key, options));
            }
        });
        if (arguments.get(main) == null) {
            throw ProblemException.invalid(written.location(), action() + ": option '" + main + "' is required.");
        }
        return Collections.unmodifiableMap(arguments);
    }

    private Action.Meta meta() {
        String name = Objects.toString(written.value(), "").strip();
        List<String> names = Stream.of(Action.Control.values())
                .map(control -> control.name().toLowerCase(Locale.ROOT))
                .toList();
        if (!names.contains(name)) {
            throw ProblemException.invalid(written.location(), Suggestions.unknown("meta action", name, names));
        }
        Action.Control control = Action.Control.valueOf(name.toUpperCase(Locale.ROOT));
        boolean inHandler = task.steps().handlers();
        if (control == Action.Control.END_ROLE && ancestry.role().isEmpty()) {
            throw ProblemException.invalid(written.location(), "end_role can only stand in a role.");
        }
        if (inHandler && (control == Action.Control.FLUSH_HANDLERS || control == Action.Control.END_ROLE)) {
            throw ProblemException.invalid(written.location(), name + " cannot be a handler.");
        }
        return new Action.Meta(control);
    }

    private void refuseLoop() {
        if (task.loop().isPresent()) {
            task.reading()
                    .invalid(
                            written.location(),
                            action() + " cannot loop. Use " + action().replace("import", "include") + ".");
        }
    }

    private Map<String, @Nullable Object> ownVariables() {
        return new KeywordReader(task.reading()).variables(task.mapping());
    }

    private String action() {
        return RawAction.withoutCollection(written.action());
    }

    private PlayParts parts() {
        return task.steps().parts();
    }
}
