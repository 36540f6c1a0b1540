package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.PythonObject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The value of {@code namespace()}, or of an imported template. */
public record Namespace(Map<@Nullable Object, @Nullable Object> members) implements PythonObject {
    @Override
    public String typeName() {
        return "Namespace";
    }

    @Override
    public @Nullable Object attribute(String name) {
        return members.containsKey(name) ? members.get(name) : Marker.missing(this, name);
    }
}
