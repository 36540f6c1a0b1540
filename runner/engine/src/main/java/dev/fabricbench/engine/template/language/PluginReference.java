package dev.fabricbench.engine.template.language;

import dev.fabricbench.remote.problem.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A filter, test or lookup that a template names, so that it can be checked before anything runs. */
public record PluginReference(
        PluginType type, String name, @Nullable Location location) {
    /** Adds a filter, and the filter or test that its arguments name, as in {@code map('upper')}. */
    static void ofFilter(String name, ArgumentList arguments, @Nullable Location location, List<PluginReference> into) {
        into.add(new PluginReference(PluginType.FILTER, name, location));
        switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "map" -> ofArgument(PluginType.FILTER, arguments, 0, location, into);
            case "select", "reject" -> ofArgument(PluginType.TEST, arguments, 0, location, into);
            case "selectattr", "rejectattr" -> ofArgument(PluginType.TEST, arguments, 1, location, into);
            default -> {}
        }
    }

    static void ofArgument(
            PluginType type,
            ArgumentList arguments,
            int index,
            @Nullable Location location,
            List<PluginReference> into) {
        if (index < arguments.positional().size()
                && arguments.positional().get(index) instanceof Expression.Constant constant
                && constant.value() instanceof String name) {
            into.add(new PluginReference(type, name, location));
        }
    }
}
