package dev.fabricbench.engine.module.command;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import java.util.List;

final class PingModule implements HostModule {
    private static final Option<String> DATA =
            Option.text("data", "What to answer; `crash` fails.").orElse("pong");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("ping", "Checks that the host runs commands.")
            .options(DATA)
            .returns("ping")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost.of(context).steps(List.of(), "run a command");
        return arguments.get(DATA).equals("crash")
                ? ModuleResult.failed("boom")
                : ModuleResult.ok().with("ping", arguments.get(DATA));
    }
}
