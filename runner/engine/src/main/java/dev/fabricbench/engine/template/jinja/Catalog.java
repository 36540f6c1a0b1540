package dev.fabricbench.engine.template.jinja;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Context;
import dev.fabricbench.engine.template.language.Library;
import dev.fabricbench.engine.template.language.PluginType;
import dev.fabricbench.engine.template.library.AttributeAccess;
import dev.fabricbench.engine.template.library.Filters;
import dev.fabricbench.engine.template.library.Tests;
import dev.fabricbench.engine.template.lookup.Lookups;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Ansible's filters, tests, lookups, functions and methods. Each family is loaded when it is first asked for a name. */
public final class Catalog implements Library {
    private static final List<String> COLLECTIONS =
            List.of("ansible.builtin.", "ansible.legacy.", "ansible.utils.", "ansible.netcommon.");

    public static Set<String> names(PluginType type) {
        return Collections.unmodifiableSet(byName(type).keySet());
    }

    @Override
    public Optional<String> objectionTo(PluginType type, String name) {
        return find(type, name) != null ? Optional.empty() : Optional.of(unknown(type, name));
    }

    @Override
    public Builtin require(PluginType type, String name) {
        Builtin builtin = find(type, name);
        if (builtin == null) {
            throw new TemplateException(unknown(type, name));
        }
        return builtin;
    }

    @Override
    public Object global(String name, Context context, String hint) {
        return Global.find(name, context, hint);
    }

    @Override
    public @Nullable Object attribute(@Nullable Object owner, String name) {
        return AttributeAccess.attribute(owner, name);
    }

    @Override
    public @Nullable Object item(@Nullable Object container, @Nullable Object key) {
        return AttributeAccess.item(container, key);
    }

    private static @Nullable Builtin find(PluginType type, String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 || COLLECTIONS.contains(name.substring(0, dot + 1))
                ? byName(type).get(name.substring(dot + 1))
                : null;
    }

    private static String unknown(PluginType type, String name) {
        if (type == PluginType.FILTER && find(PluginType.TEST, name) != null) {
            return "unknown filter '" + name + "'. It is a test: write 'is " + name + "'.";
        }
        String message = Suggestions.unknown(type.word(), name, names(type));
        return message.endsWith("?")
                ? message
                : message + " Plug-ins in Python are not supported; docs/reference/expressions.md lists what is.";
    }

    private static Map<String, Builtin> byName(PluginType type) {
        return switch (type) {
            case FILTER -> Filters.BY_NAME;
            case TEST -> Tests.BY_NAME;
            case LOOKUP -> Lookups.BY_NAME;
        };
    }
}
