package dev.fabricbench.engine.template;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The value of {@code hostvars}. A host's scope is asked for only when a template uses it. */
public interface HostVariables {
    /** Lists the hosts that a loop over {@code hostvars} visits. */
    Collection<String> hosts();

    /** Gives the scope in which a host's variables are found and evaluated, or null for an unknown host. */
    @Nullable
    Scope scopeOf(String host);
}
