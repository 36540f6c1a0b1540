package dev.fabricbench.engine.module.control;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;

final class FailModule implements HostModule {
    private static final Option<Object> MSG = Option.any("msg", "Why.").orElse("Failed as requested from task");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("fail", "Fails with a message.")
            .options(MSG)
            .returns("msg")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        return ModuleResult.ok().as(ModuleResult.Status.FAILED).with("msg", arguments.get(MSG));
    }
}
