package dev.fabricbench.engine.task;

import dev.fabricbench.engine.template.HostVariables;
import dev.fabricbench.engine.template.Scope;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value of {@code ansible_delegated_vars}: like {@code hostvars}, with just the delegate in it. */
record DelegatedVariables(String delegate, Scope scope) implements HostVariables {
    @Override
    public Collection<String> hosts() {
        return List.of(delegate);
    }

    @Override
    public @Nullable Scope scopeOf(String host) {
        return host.equals(delegate) ? scope : null;
    }
}
