package dev.fabricbench.engine.template.lookup;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.language.CallArguments;
import dev.fabricbench.engine.template.language.Context;
import dev.fabricbench.engine.template.language.PluginType;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.Range;
import dev.fabricbench.engine.template.python.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs lookups for {@code lookup()}, {@code query()} and {@code with_*}. Each lookup gives a list. */
public final class Lookups {
    public static final Map<String, Builtin> BY_NAME =
            Builtin.index("", ListLookup.values(), FileLookup.values(), SourceLookup.values());

    private Lookups() {}

    /** Runs the lookup that a call's first argument names. */
    public static @Nullable Object call(Call call, boolean isQuery) {
        if (call.rest().isEmpty()) {
            throw new TemplateException("the name of the lookup is missing");
        }
        String name = Texts.require(call.rest().get(0));
        Map<String, @Nullable Object> options = call.options();
        boolean wantsList = Python.isTrue(options.remove("wantlist")) || isQuery;
        Object onErrors = options.remove("errors");
        Object found = PluginType.LOOKUP.apply(
                name, null, new CallArguments(call.rest().subList(1, call.rest().size()), options), call.context());
        if (!(found instanceof List<?> values)) {
            boolean forgiven = !Marker.isUndefined(found) && ("ignore".equals(onErrors) || "warn".equals(onErrors));
            return !forgiven ? found : wantsList ? new ArrayList<>() : null;
        }
        if (wantsList || values.isEmpty()) {
            return new ArrayList<>(values);
        }
        return values.size() == 1
                ? values.get(0)
                : values.stream().allMatch(String.class::isInstance)
                        ? Texts.join(",", values)
                        : new ArrayList<>(values);
    }

    /** Runs a lookup for a loop. Its subject is the task's action. */
    public static @Nullable Object loop(String name, @Nullable Object value, String action, Context context) {
        List<@Nullable Object> terms = value instanceof List<?> items && !(items instanceof Range)
                ? new ArrayList<>(items)
                : Collections.singletonList(Marker.use(value));
        return PluginType.LOOKUP.apply(name, action, new CallArguments(terms, Map.of()), context);
    }
}
