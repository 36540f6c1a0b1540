package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Numbers;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One use of a builtin, with its arguments bound to its parameters.  */
public final class Call {
    private final @Nullable Object subject;
    private final Context context;
    private final Map<String, @Nullable Object> bound = new HashMap<>();
    private final List<@Nullable Object> rest = new ArrayList<>();
    private final Map<String, @Nullable Object> options = new LinkedHashMap<>();

    public Call(Builtin builtin, @Nullable Object subject, CallArguments arguments, Context context) {
        this.subject = subject;
        this.context = context;
        options.putAll(arguments.named());
        Iterator<@Nullable Object> positional = arguments.positional().iterator();
        List<String> parameters = Texts.split(builtin.signature(), null, -1);
        for (String parameter : parameters) {
            bind(parameter, positional);
        }
        if (positional.hasNext()) {
            throw new TemplateException("too many arguments");
        }
        if (!options.isEmpty() && !parameters.contains("**")) {
            String name = options.keySet().iterator().next();
            throw new TemplateException(
                    bound.containsKey(name)
                            ? "the argument '" + name + "' is given twice"
                            : Suggestions.unknown(
                                    "argument",
                                    name,
                                    Texts.split(
                                            builtin.signature().replace("?", "").replace("*", ""), null, -1)));
        }
    }

    private void bind(String parameter, Iterator<@Nullable Object> positional) {
        String name = Texts.stripEnd(parameter, "?");
        if (parameter.startsWith("*")) {
            while (parameter.equals("*") && positional.hasNext()) {
                rest.add(positional.next());
            }
        } else if (positional.hasNext()) {
            bound.put(name, positional.next());
        } else if (options.containsKey(name)) {
            bound.put(name, options.remove(name));
        } else if (!parameter.endsWith("?")) {
            throw new TemplateException("the argument '" + name + "' is missing");
        }
        if (parameter.endsWith("??")) {
            bound.remove(name, null);
        }
    }

    public Context context() {
        return context;
    }

    /** Gives what is filtered or tested, or the owner of a method. */
    public @Nullable Object subject() {
        return subject;
    }

    /** Gives the subject, which must be text. */
    public String text() {
        return Texts.require(subject);
    }

    /** Gives the subject as text, whatever its type. */
    public String str() {
        return Python.str(subject);
    }

    /** Gives a copy of the subject's items. */
    public List<@Nullable Object> items() {
        return Containers.items(subject);
    }

    /** Tells whether an argument is given, even as None. */
    public boolean has(String name) {
        return bound.containsKey(name);
    }

    public @Nullable Object get(String name) {
        return bound.get(name);
    }

    public @Nullable Object get(String name, @Nullable Object fallback) {
        return bound.getOrDefault(name, fallback);
    }

    public String text(String name) {
        return Texts.require(get(name));
    }

    public String text(String name, String fallback) {
        return has(name) ? text(name) : fallback;
    }

    public @Nullable String textOrNull(String name) {
        return get(name) == null ? null : text(name);
    }

    public int integer(String name, int fallback) {
        return has(name) ? Numbers.toBig(get(name)).intValueExact() : fallback;
    }

    public boolean flag(String name) {
        return Python.isTrue(get(name));
    }

    public boolean flag(String name, boolean fallback) {
        return has(name) ? flag(name) : fallback;
    }

    /** Gives the values that {@code *} took. */
    public List<@Nullable Object> rest() {
        return rest;
    }

    /** Gives the named arguments that {@code **} took. */
    public Map<String, @Nullable Object> options() {
        return options;
    }

    /** Gives the mapping that {@code dict()} would make of the arguments. */
    public Map<@Nullable Object, @Nullable Object> asMapping() {
        if (rest.size() > 1) {
            throw new TemplateException("too many arguments");
        }
        Map<@Nullable Object, @Nullable Object> entries =
                Containers.dictionary(rest.isEmpty() ? Map.of() : rest.get(0));
        entries.putAll(options);
        return entries;
    }
}
