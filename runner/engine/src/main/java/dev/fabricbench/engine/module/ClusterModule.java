package dev.fabricbench.engine.module;

import dev.fabricbench.engine.module.spec.ModuleArguments;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A module that runs once for all the play's hosts. Each of them receives its result. */
public non-sealed interface ClusterModule extends TaskModule {
    /** The hosts are in the play's order, and the arguments were rendered for the first. */
    ModuleResult run(ModuleArguments arguments, List<TaskContext> hosts);

    /** Whether the module runs again for the other hosts once the host with these variables is lost. Else they fail. */
    default boolean goesOnWithout(Function<String, Optional<Object>> lostHostsVariables) {
        return false;
    }
}
