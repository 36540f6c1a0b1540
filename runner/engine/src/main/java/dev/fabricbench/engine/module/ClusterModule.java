package dev.fabricbench.engine.module;

import dev.fabricbench.engine.module.spec.ModuleArguments;
import java.util.List;

/** A module that runs once for all the play's hosts. Each of them receives its result. */
public non-sealed interface ClusterModule extends TaskModule {
    /** The hosts are in the play's order, and the arguments were rendered for the first. */
    ModuleResult run(ModuleArguments arguments, List<TaskContext> hosts);
}
