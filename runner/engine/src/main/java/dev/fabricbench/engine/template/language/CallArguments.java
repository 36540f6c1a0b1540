package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.python.Marker;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The evaluated arguments of a call. */
public record CallArguments(List<@Nullable Object> positional, Map<String, @Nullable Object> named) {
    /** Gives the first marker among the arguments, or null. */
    public @Nullable Marker firstMarker() {
        Marker first = firstIn(positional);
        return first != null ? first : firstIn(named.values());
    }

    private static @Nullable Marker firstIn(Collection<@Nullable Object> values) {
        for (Object value : values) {
            if (value instanceof Marker marker) {
                return marker;
            }
        }
        return null;
    }
}
