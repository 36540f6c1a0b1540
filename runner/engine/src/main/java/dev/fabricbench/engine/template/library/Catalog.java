package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.CallArguments;
import dev.fabricbench.engine.template.language.Context;
import dev.fabricbench.engine.template.lookup.Lookups;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The filters, tests and lookups by name. A catalog's classes are loaded when it is first asked for a name. */
public enum Catalog {
    FILTER("filter"),
    TEST("test"),
    LOOKUP("lookup");

    private static final List<String> COLLECTIONS =
            List.of("ansible.builtin.", "ansible.legacy.", "ansible.utils.", "ansible.netcommon.");

    private final String kind;

    Catalog(String kind) {
        this.kind = kind;
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(byName().keySet());
    }

    /** Says why a name cannot be used, if it cannot. */
    public Optional<String> objectionTo(String name) {
        return find(name) != null ? Optional.empty() : Optional.of(unknown(name));
    }

    public Builtin require(String name) {
        Builtin builtin = find(name);
        if (builtin == null) {
            throw new TemplateException(unknown(name));
        }
        return builtin;
    }

    public @Nullable Object apply(String name, @Nullable Object subject, CallArguments arguments, Context context) {
        return require(name).invoke(kind, subject, arguments, context);
    }

    private @Nullable Builtin find(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 || COLLECTIONS.contains(name.substring(0, dot + 1))
                ? byName().get(name.substring(dot + 1))
                : null;
    }

    private String unknown(String name) {
        if (this == FILTER && TEST.find(name) != null) {
            return "unknown filter '" + name + "'. It is a test: write 'is " + name + "'.";
        }
        String message = Suggestions.unknown(kind, name, names());
        return message.endsWith("?")
                ? message
                : message + " Plug-ins in Python are not supported; docs/expressions.md lists what is.";
    }

    private Map<String, Builtin> byName() {
        return switch (this) {
            case FILTER -> Filters.BY_NAME;
            case TEST -> Tests.BY_NAME;
            case LOOKUP -> Lookups.BY_NAME;
        };
    }

    /**
     * Indexes families by name.
     *
     * @param aliases words of the form alias:name
     */
    public static Map<String, Builtin> index(String aliases, Builtin[]... families) {
        Map<String, Builtin> byName = new HashMap<>();
        for (Builtin[] family : families) {
            for (Builtin builtin : family) {
                byName.put(builtin.jinjaName(), builtin);
            }
        }
        for (String alias : Texts.split(aliases, null, -1)) {
            List<String> names = Texts.split(alias, ":", 1);
            byName.put(names.get(0), Objects.requireNonNull(byName.get(names.get(1)), alias));
        }
        return byName;
    }

    private static final class Filters {
        static final Map<String, Builtin> BY_NAME = index(
                "d:default count:length e:escape forceescape:escape checksum:sha1",
                ValueFilter.values(),
                TextFilter.values(),
                LayoutFilter.values(),
                RegexFilter.values(),
                NumberFilter.values(),
                ListFilter.values(),
                OrderFilter.values(),
                SelectionFilter.values(),
                CombinationFilter.values(),
                DictFilter.values(),
                SerialFilter.values(),
                EncodingFilter.values(),
                PathFilter.values(),
                NetworkFilter.values());
    }

    private static final class Tests {
        static final Map<String, Builtin> BY_NAME =
                index("""
                ==:eq equalto:eq !=:ne <:lt lessthan:lt <=:le >:gt greaterthan:gt >=:ge version_compare:version
                issubset:subset issuperset:superset isnan:nan failure:failed success:succeeded successful:succeeded
                change:changed skip:skipped is_dir:directory is_file:file is_link:link is_abs:abs is_same_file:same_file
                """, TypeTest.values(), ValueTest.values(), ResultTest.values(), FileTest.values());
    }
}
