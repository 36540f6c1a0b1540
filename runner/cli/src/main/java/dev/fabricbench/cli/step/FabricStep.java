package dev.fabricbench.cli.step;

import dev.fabricbench.engine.module.ClusterModule;
import dev.fabricbench.remote.slurm.NodeAllocation;
import java.util.Optional;
import java.util.function.Function;

/** One of our own steps, which work on all the play's hosts at once. */
interface FabricStep extends ClusterModule {
    /** Another allocation can take hours to get, so the nodes that are left of a Slurm job are still measured. */
    @Override
    default boolean goesOnWithout(Function<String, Optional<Object>> lostHostsVariables) {
        return lostHostsVariables
                .apply("ansible_connection")
                .map(Object::toString)
                .equals(Optional.of(NodeAllocation.CONNECTION));
    }
}
