package dev.fabricbench.engine.template.python;

import org.jspecify.annotations.Nullable;

/** A value that is not data, such as {@code loop}, a namespace or a macro. */
public interface PythonObject {
    String typeName();

    default @Nullable Object attribute(String name) {
        return Marker.missing(this, name);
    }
}
