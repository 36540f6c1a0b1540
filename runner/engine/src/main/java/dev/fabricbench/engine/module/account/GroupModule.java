package dev.fabricbench.engine.module.account;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Account;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import java.util.Optional;

final class GroupModule implements HostModule {
    private static final Option<String> NAME = Option.text("name", "The group.").required();
    private static final Option<String> STATE = Option.text("state", "Whether it is to exist.")
            .oneOf("present", "absent")
            .orElse("present");
    private static final Option<Long> GID = Option.integer("gid", "Its number.");
    private static final Option<Boolean> SYSTEM = Option.flag("system", "Make it a system group.");
    private static final Option<Boolean> NON_UNIQUE = Option.flag("non_unique", "Allow a number that is in use.");
    private static final Option<Boolean> FORCE = Option.flag("force", "Remove it even if it is a user's main group.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("group", "Adds, changes or removes a group.")
            .options(NAME, STATE, GID, SYSTEM, NON_UNIQUE, FORCE)
            .unsupported("local", "gid_min", "gid_max")
            .returns("name", "state", "gid", "system")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        String name = arguments.get(NAME);
        Optional<CommandWords> change = change(arguments, gid(node, name));
        change.ifPresent(words -> node.change(words.add("--", name).tool(), "change the group " + name));
        ModuleResult result =
                ModuleResult.changedIf(change.isPresent()).with("name", name).with("state", arguments.get(STATE));
        return gid(node, name)
                .map(gid -> result.with("gid", gid).with("system", arguments.get(SYSTEM)))
                .orElse(result);
    }

    static Optional<Long> gid(TaskHost node, String group) {
        return Account.entry(node, "group", group)
                .filter(fields -> fields.size() > 2)
                .map(fields -> Long.valueOf(fields.get(2)));
    }

    private static Optional<CommandWords> change(ModuleArguments arguments, Optional<Long> gid) {
        if (arguments.get(STATE).equals("absent")) {
            return gid.map(unused -> CommandWords.of("groupdel").addIf(arguments.get(FORCE), "-f"));
        }
        if (gid.isPresent() && (!arguments.has(GID) || arguments.find(GID).equals(gid))) {
            return Optional.empty();
        }
        return Optional.of(CommandWords.of(gid.isEmpty() ? "groupadd" : "groupmod")
                .option("-g", arguments.find(GID))
                .addIf(arguments.get(NON_UNIQUE), "-o")
                .addIf(gid.isEmpty() && arguments.get(SYSTEM), "-r"));
    }
}
