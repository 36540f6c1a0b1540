package dev.fabricbench.engine.template.language;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of things that a template names, and that Ansible calls plug-ins. */
public enum PluginType {
    FILTER,
    TEST,
    LOOKUP;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Applies the plug-in of this name. */
    public @Nullable Object apply(String name, @Nullable Object subject, CallArguments arguments, Context context) {
        return context.evaluation().library().require(this, name).invoke(word(), subject, arguments, context);
    }
}
