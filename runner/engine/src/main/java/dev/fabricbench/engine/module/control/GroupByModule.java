package dev.fabricbench.engine.module.control;

import dev.fabricbench.engine.module.Effect;
import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import java.util.List;

final class GroupByModule implements HostModule {
    private static final Option<String> KEY =
            Option.text("key", "The group's name.").required();
    private static final Option<List<String>> PARENTS =
            Option.texts("parents", "The group's parents.").orElse(List.of("all"));
    private static final ModuleSpec SPEC = ModuleSpec.builtin("group_by", "Puts the host in a group.")
            .options(KEY, PARENTS)
            .returns("add_group", "parent_groups")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        String group = arguments.get(KEY).replace(' ', '-');
        List<String> parents = arguments.get(PARENTS).stream()
                .map(name -> name.replace(' ', '-'))
                .toList();
        return ModuleResult.ok()
                .with("add_group", group)
                .with("parent_groups", parents)
                .withEffect(new Effect.JoinGroup(group, parents));
    }
}
