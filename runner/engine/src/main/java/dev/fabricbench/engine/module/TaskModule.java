package dev.fabricbench.engine.module;

import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.remote.problem.ProblemException;

/**
 * What a task names. Implementations are stateless and are called from many threads.
 *
 * <p>A module fails by returning a failed result or by throwing a {@link ProblemException}.
 */
public sealed interface TaskModule permits HostModule, ClusterModule {
    ModuleSpec spec();
}
