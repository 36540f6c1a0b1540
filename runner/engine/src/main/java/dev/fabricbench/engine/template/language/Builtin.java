package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A filter, test, lookup, method or function. Implemented by enums, whose constants give the names. */
public interface Builtin {
    String name();

    /**
     * Lists the parameters, as in {@code "old new count?"}.
     *
     * <p>{@code ?} marks an optional one, and {@code ??} one for which None means the same as leaving it out. {@code *}
     * takes any further values, and {@code **} any further named ones.
     */
    String signature();

    @Nullable
    Object apply(Call call);

    /** Tells whether this wants to see undefined arguments. Otherwise the first of them is the result. */
    default boolean acceptsMarkers() {
        return false;
    }

    default String jinjaName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Applies this. A failure becomes a marker, so it counts only if the result is used. */
    default @Nullable Object invoke(String kind, @Nullable Object subject, CallArguments arguments, Context context) {
        Marker marker = subject instanceof Marker undefined ? undefined : arguments.firstMarker();
        if (marker != null && !acceptsMarkers()) {
            return marker;
        }
        try {
            return apply(new Call(this, subject, arguments, context));
        } catch (TemplateException e) {
            return new Marker(e.isUndefined() ? e : e.during(kind + " '" + jinjaName() + "'"));
        }
    }

    /**
     * Indexes families by name.
     *
     * @param aliases words of the form alias:name
     */
    static Map<String, Builtin> index(String aliases, Builtin[]... families) {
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
}
