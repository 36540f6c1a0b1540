package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.CallArguments;
import dev.fabricbench.engine.template.language.Context;
import dev.fabricbench.engine.template.language.Invocable;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.Range;
import dev.fabricbench.engine.template.python.Tuple;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The methods and attributes of text, lists, mappings and times. */
public final class Methods {
    private static final Set<String> OF_DICT = Set.of(
            "get", "keys", "values", "items", "update", "pop", "setdefault", "copy", "clear", "popitem", "fromkeys");
    /** What Python has and we do not. These must fail, not pass for undefined. */
    private static final Set<String> UNSUPPORTED = Set.of(
            "str.encode",
            "str.translate",
            "str.maketrans",
            "str.expandtabs",
            "str.casefold",
            "str.format_map",
            "str.istitle",
            "str.isidentifier",
            "str.isprintable",
            "dict.popitem",
            "dict.fromkeys",
            "int.bit_length",
            "int.real",
            "float.real",
            "float.is_integer");

    private record Bound(Builtin method, Object owner) implements Invocable {
        @Override
        public @Nullable Object call(CallArguments arguments, Context context) {
            return method.invoke("method", owner, arguments, context);
        }
    }

    private Methods() {}

    /** Tells whether {@code mapping.name} is a method, even if the mapping has such a key. */
    public static boolean existsOnDict(String name) {
        return OF_DICT.contains(name);
    }

    /** Gives a method bound to its owner, an attribute's value, or a marker. */
    public static @Nullable Object find(@Nullable Object owner, String name) {
        for (Builtin method : of(owner)) {
            if (owner != null
                    && method.name().equalsIgnoreCase(name)
                    && method.jinjaName().equals(name)) {
                return method instanceof TimeMember member && member.isAttribute()
                        ? member.of(owner)
                        : new Bound(method, owner);
            }
        }
        String fullName = Python.typeName(owner) + "." + name;
        return UNSUPPORTED.contains(fullName) || owner instanceof LocalDateTime || owner instanceof Duration
                ? new Marker(new TemplateException(fullName + " is not supported"))
                : Marker.missing(owner, name);
    }

    /** Lists the methods of a value. */
    public static List<? extends Builtin> of(@Nullable Object owner) {
        if (owner instanceof String) {
            return List.of(TextMethod.values());
        } else if (owner instanceof Map) {
            return List.of(DictMethod.values());
        } else if (owner instanceof List) {
            return owner instanceof Tuple || owner instanceof Range
                    ? List.of(ListMethod.INDEX, ListMethod.COUNT)
                    : List.of(ListMethod.values());
        } else if (owner instanceof LocalDateTime) {
            return TimeMember.OF_TIME;
        }
        return owner instanceof Duration ? TimeMember.OF_DURATION : List.of();
    }
}
