package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import org.jspecify.annotations.Nullable;

/**
 * An undefined value, or a failure that is put off until its value is used.
 *
 * <p>Markers pass through attributes and filters, which is why {@code a.b | int | default(1)} works without {@code a}.
 */
public record Marker(TemplateException cause) {
    public static Marker undefined(String reason) {
        return new Marker(TemplateException.undefined(reason));
    }

    public static Marker missing(@Nullable Object owner, @Nullable Object attribute) {
        return undefined("object of type '" + Python.typeName(owner) + "' has no attribute " + Python.repr(attribute));
    }

    public static boolean isUndefined(@Nullable Object value) {
        return value instanceof Marker marker && marker.cause.isUndefined();
    }

    /** Gives a value that is about to be used, or throws the failure that it stands for. */
    public static @Nullable Object use(@Nullable Object value) {
        if (value instanceof Marker marker) {
            throw marker.cause;
        }
        return value;
    }
}
