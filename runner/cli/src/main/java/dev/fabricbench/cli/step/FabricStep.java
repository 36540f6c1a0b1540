package dev.fabricbench.cli.step;

import dev.fabricbench.engine.module.ClusterModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.slurm.NodeAllocation;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One of our own steps, which work on all the play's hosts at once. */
interface FabricStep extends ClusterModule {
    /** Does the step's work, in which no more hosts are asked or set up at once than {@code --forks} allows. */
    ModuleResult runWithinForks(ModuleArguments arguments, List<TaskContext> hosts);

    @Override
    default ModuleResult run(ModuleArguments arguments, List<TaskContext> hosts) {
        int forks = hosts.get(0).variable("ansible_forks").orElse(null) instanceof Number given
                ? given.intValue()
                : Parallel.DEFAULT_FORKS;
        return Parallel.withForks(forks, () -> runWithinForks(arguments, hosts));
    }

    /** Another allocation can take hours to get, so the nodes that are left of a Slurm job are still measured. */
    @Override
    default boolean goesOnWithout(Function<String, Optional<Object>> lostHostsVariables) {
        return lostHostsVariables
                .apply("ansible_connection")
                .map(Object::toString)
                .equals(Optional.of(NodeAllocation.CONNECTION));
    }
}
