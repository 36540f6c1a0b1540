package dev.fabricbench.engine.template.language;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What gives names their meaning. The language itself knows no filter, test, lookup, function or method. */
public interface Library {
    /** Says why a name cannot be used, if it cannot. */
    Optional<String> objectionTo(PluginType type, String name);

    Builtin require(PluginType type, String name);

    /** Gives the value of a name that no variable has, or a marker whose message ends with the hint. */
    Object global(String name, Context context, String hint);

    /** Reads {@code owner.name}. */
    @Nullable
    Object attribute(@Nullable Object owner, String name);

    /** Reads {@code container[key]}. */
    @Nullable
    Object item(@Nullable Object container, @Nullable Object key);
}
