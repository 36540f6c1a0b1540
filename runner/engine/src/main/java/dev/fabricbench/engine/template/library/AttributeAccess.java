package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Numbers;
import dev.fabricbench.engine.template.python.PythonObject;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.engine.template.python.Tuple;
import dev.fabricbench.engine.yaml.Scalars;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code a.b} and {@code a['b']}. The first prefers a method to a key; the second, a key to a method. */
public final class AttributeAccess {
    private AttributeAccess() {}

    public static @Nullable Object attribute(@Nullable Object owner, String name) {
        if (owner instanceof Map<?, ?> entries && !Methods.existsOnDict(name)) {
            return entries.containsKey(name) ? entries.get(name) : Marker.missing(owner, name);
        }
        return member(owner, name);
    }

    public static @Nullable Object item(@Nullable Object container, @Nullable Object key) {
        if (container instanceof Marker) {
            return container;
        }
        Marker.use(key);
        if (container instanceof Map<?, ?> entries && Containers.isHashable(key)) {
            Object spelt = Containers.keyIn(entries, key);
            if (entries.containsKey(spelt)) {
                return entries.get(spelt);
            }
        } else if (Numbers.isInteger(key) && (container instanceof List || container instanceof String)) {
            List<?> items = container instanceof List<?> list ? list : Containers.iterate(container);
            long index = Numbers.toLong(key);
            if (index >= -items.size() && index < items.size()) {
                return items.get(Math.floorMod(index, items.size()));
            }
        }
        return key instanceof String name ? member(container, name) : Marker.missing(container, key);
    }

    /** Follows a path such as {@code ctl.ports.0}, as the {@code attribute} of a filter. Null is no path. */
    public static @Nullable Object path(@Nullable Object start, @Nullable Object path) {
        if (!(path instanceof String dotted)) {
            return path == null ? start : item(start, path);
        }
        Object value = start;
        for (String part : Texts.split(dotted, ".", -1)) {
            boolean numeric =
                    !part.isEmpty() && Texts.stripStart(part, "0123456789").isEmpty();
            value = item(value, numeric ? Scalars.narrow(new BigInteger(part)) : part);
        }
        return value;
    }

    /** Reads an attribute or a method, never a key. */
    public static @Nullable Object member(@Nullable Object owner, String name) {
        if (owner instanceof Marker) {
            return owner;
        } else if (owner instanceof PythonObject object) {
            return object.attribute(name);
        } else if (owner instanceof Tuple tuple && tuple.fields().contains(name)) {
            return tuple.get(tuple.fields().indexOf(name));
        }
        return Methods.find(owner, name);
    }
}
