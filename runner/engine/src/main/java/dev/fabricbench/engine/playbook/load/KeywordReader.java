package dev.fabricbench.engine.playbook.load;

import dev.fabricbench.engine.module.catalog.ModuleCatalog;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.playbook.Ancestry;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Keyword.Reach;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.yaml.YamlNode;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the keywords and {@code vars} of a play, role, block or task. */
record KeywordReader(LoadState reading, TemplateCheck templates) {
    static final Map<String, Keyword> OF_PLAY = Keyword.reaching(Reach.EVERYWHERE, Reach.PLAY);
    static final Map<String, Keyword> OF_BLOCK = Keyword.reaching(Reach.EVERYWHERE, Reach.BLOCK);
    static final Map<String, Keyword> OF_TASK = Keyword.reaching(Reach.EVERYWHERE, Reach.BLOCK, Reach.TASK);
    static final Map<String, Keyword> OF_HANDLER =
            Keyword.reaching(Reach.EVERYWHERE, Reach.BLOCK, Reach.TASK, Reach.HANDLER);
    static final Map<String, Keyword> OF_LOOP = Keyword.reaching(Reach.LOOP);

    /** A bad value of these fails only the task, which may ignore that. */
    private static final Set<Keyword> FAILING_THE_TASK =
            Set.of(Keyword.DIFF, Keyword.TIMEOUT, Keyword.RETRIES, Keyword.ASYNC, Keyword.POLL);

    /** Ansible's keywords that are refused, with what to do instead. */
    private static final Map<String, String> UNSUPPORTED = Map.of(
            "become_exe", "Only sudo is used; remove it.",
            "become_flags", "Only plain sudo is used; remove it.",
            "debugger", "Remove it.",
            "validate_argspec", "Check the variables with assert.",
            "vars_prompt", "Pass the values with -e, or ask with the pause module.");

    KeywordReader(LoadState reading) {
        this(reading, TemplateCheck.lenient(reading));
    }

    /** Adds those of the allowed keywords that the mapping has, and its {@code vars}. */
    Ancestry read(YamlNode.Mapping mapping, Map<String, Keyword> allowed, Ancestry outer) {
        return outer.withVariables(variables(mapping)).with(keywords(mapping, allowed));
    }

    Map<Keyword, Object> keywords(YamlNode.Mapping mapping, Map<String, Keyword> allowed) {
        Map<Keyword, Object> found = new EnumMap<>(Keyword.class);
        for (YamlNode.Entry entry : mapping.entries()) {
            Keyword keyword = allowed.get(entry.name());
            Object value = keyword == null ? null : entry.node().value();
            if (keyword != null && value != null) {
                check(keyword, entry, value);
                found.put(keyword, value);
            }
        }
        return found;
    }

    Map<String, @Nullable Object> variables(YamlNode.Mapping owner) {
        Optional<YamlNode.Mapping> variables = owner.get("vars").flatMap(node -> reading.mapping(node, "'vars'"));
        for (YamlNode.Entry entry : variables.map(YamlNode.Mapping::entries).orElse(List.of())) {
            if (!Keyword.isVariableName(entry.name())) {
                reading.invalid(
                        entry.location(),
                        "'" + entry.name()
                                + "' cannot be a variable's name. Use letters, digits and underscores, start with no digit, and avoid true, false, none and not.");
            }
            templates.value(entry.node());
        }
        return variables.map(YamlNode.Mapping::byName).orElse(Map.of());
    }

    /** Refuses every key that is neither one of the keywords nor one of the others. */
    void refuseUnknown(YamlNode.Mapping mapping, String owner, Map<String, Keyword> keywords, Set<String> others) {
        for (YamlNode.Entry entry : mapping.entries()) {
            if (!keywords.containsKey(entry.name()) && !others.contains(entry.name())) {
                refuse(
                        entry,
                        owner,
                        Stream.concat(keywords.keySet().stream(), others.stream())
                                .toList());
            }
        }
    }

    void refuse(YamlNode.Entry entry, String owner, Collection<String> valid) {
        String name = entry.name();
        if (isUnsupported(name)) {
            reading.invalid(entry.location(), "the keyword '" + name + "' is not supported. " + UNSUPPORTED.get(name));
        } else if (OF_HANDLER.containsKey(name) || OF_PLAY.containsKey(name) || name.matches("loop|with_.*")) {
            reading.invalid(entry.location(), "the keyword '" + name + "' cannot stand on " + owner + ".");
        } else {
            reading.invalid(entry.location(), Suggestions.unknown("keyword", name, valid));
        }
    }

    static boolean isUnsupported(String name) {
        return UNSUPPORTED.containsKey(name);
    }

    static String name(YamlNode.Mapping mapping) {
        return mapping.get("name").map(YamlNode::value).map(Object::toString).orElse("");
    }

    private void checkDefaults(YamlNode node) {
        for (YamlNode level : node instanceof YamlNode.Sequence levels ? levels.items() : List.of(node)) {
            for (YamlNode.Entry entry : reading.mapping(level, "'module_defaults'")
                    .map(YamlNode.Mapping::entries)
                    .orElse(List.of())) {
                ModuleCatalog modules = reading.library().modules();
                Optional<ModuleSpec> spec = modules.spec(entry.name());
                if (spec.isEmpty()) {
                    reading.invalid(entry.location(), Suggestions.unknown("module", entry.name(), modules.names()));
                } else if (entry.node() instanceof YamlNode.Mapping options) {
                    spec.get()
                            .unknownOptions(options.byName().keySet())
                            .forEach(mistake -> reading.invalid(entry.location(), mistake.message()));
                }
            }
        }
    }

    private void check(Keyword keyword, YamlNode.Entry entry, Object value) {
        if (keyword == Keyword.MODULE_DEFAULTS) {
            checkDefaults(entry.node());
        }
        if (keyword.type() == Keyword.Type.CONDITIONS) {
            templates.conditions(entry.location(), value);
        } else if (keyword.type() == Keyword.Type.ANY
                || (value instanceof String text && Templates.isTemplate(text) && keyword != Keyword.REGISTER)) {
            templates.value(entry.node());
        } else if (templates.rigour() != TemplateCheck.Rigour.NOTHING || !FAILING_THE_TASK.contains(keyword)) {
            reading.attempt(entry.location(), () -> keyword.convert(value));
        }
    }
}
