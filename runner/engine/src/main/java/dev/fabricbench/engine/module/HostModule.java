package dev.fabricbench.engine.module;

import dev.fabricbench.engine.module.spec.ModuleArguments;
import java.time.Duration;
import java.time.Instant;

/** A module that runs on each host by itself. */
public non-sealed interface HostModule extends TaskModule {
    ModuleResult run(ModuleArguments arguments, TaskContext context);

    /** Whether it runs for the first host only, in place of all, as Ansible's pause and add_host do. */
    default boolean bypassesHostLoop() {
        return false;
    }

    /** Runs a task that has the keyword {@code async}; with a zero poll interval it returns at once with a job id. */
    default ModuleResult runInBackground(
            ModuleArguments arguments, TaskContext context, Duration limit, Duration poll) {
        if (poll.isZero()) {
            return ModuleResult.failed(spec().name() + ": 'poll: 0' works with command and shell only. Remove it.");
        }
        return run(arguments, new LimitedContext(context, Instant.now().plus(limit)));
    }
}
