package dev.fabricbench.engine.module.control;

import dev.fabricbench.engine.module.Effect;
import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.playbook.Keyword;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class SetFactModule implements HostModule {
    private static final Option<Boolean> CACHEABLE = Option.flag("cacheable", "Also put them under `ansible_facts`.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "set_fact", "Sets each other option as a variable of the host.")
            .options(CACHEABLE)
            .acceptingAnyName()
            .returns("ansible_facts")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        Map<String, @Nullable Object> facts = arguments.allBut(CACHEABLE);
        if (facts.isEmpty()) {
            return ModuleResult.failed("set_fact: give at least one name and its value.");
        }
        for (String name : facts.keySet()) {
            if (!Keyword.isVariableName(name)) {
                return ModuleResult.failed("set_fact: '" + name
                        + "' is not a valid variable name. Use letters, digits and underscores, and no digit first.");
            }
        }
        return ModuleResult.ok()
                .with("ansible_facts", facts)
                .withEffect(new Effect.SetFacts(facts, arguments.get(CACHEABLE)));
    }
}
