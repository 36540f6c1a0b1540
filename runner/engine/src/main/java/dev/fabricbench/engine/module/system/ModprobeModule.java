package dev.fabricbench.engine.module.system;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.TextEditor;
import dev.fabricbench.engine.module.node.WriteOptions;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.ShellWords;
import java.util.List;
import java.util.Optional;

final class ModprobeModule implements HostModule {
    private static final Option<String> NAME =
            Option.text("name", "The kernel module.").required();
    private static final Option<String> STATE = Option.text("state", "Whether it is to be loaded.")
            .oneOf("present", "absent")
            .orElse("present");
    private static final Option<String> PARAMS =
            Option.text("params", "Its parameters.").orElse("");
    private static final Option<String> PERSISTENT = Option.text(
                    "persistent", "Whether it is loaded at boot; `disabled` leaves that alone.")
            .oneOf("disabled", "present", "absent")
            .orElse("disabled");
    private static final ModuleSpec SPEC = ModuleSpec.inCollection(
                    "community.general", "modprobe", "Loads or unloads a kernel module.")
            .alsoNamed("ansible.builtin.modprobe")
            .options(NAME, STATE, PARAMS, PERSISTENT)
            .returns("name", "state", "params")
            .differs("`persistent` looks only at `NAME.conf` in `/etc/modules-load.d` and `/etc/modprobe.d`.")
            .build();
    private static final String LISTS = "cat /proc/modules \"/lib/modules/$(uname -r)/modules.builtin\"";

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        String name = arguments.get(NAME);
        boolean wanted = arguments.get(STATE).equals("present");
        boolean changed =
                wanted != isLoaded(node.run(Command.shell(LISTS)).stdout().text(), name);
        if (changed) {
            CommandWords modprobe = CommandWords.of("modprobe")
                    .addIf(context.checkMode(), "--dry-run")
                    .addIf(!wanted, "--remove")
                    .add("--", name);
            node.require(
                    modprobe.add(wanted ? ShellWords.split(arguments.get(PARAMS)) : List.of())
                            .tool(),
                    (wanted ? "load " : "unload ") + name);
        }
        ModuleResult result = ModuleResult.changedIf(changed);
        if (!arguments.get(PERSISTENT).equals("disabled")) {
            result = result.and(persist(
                    node, name, arguments.get(PARAMS), arguments.get(PERSISTENT).equals("present")));
        }
        return result.withoutValues()
                .with("name", name)
                .with("state", arguments.get(STATE))
                .with("params", arguments.get(PARAMS));
    }

    /** The kernel treats dashes and underscores in a module's name alike. */
    static boolean isLoaded(String lists, String name) {
        String plain = name.replace('-', '_');
        return lists.replace('-', '_')
                .lines()
                .anyMatch(line -> line.startsWith(plain + " ") || line.endsWith("/" + plain + ".ko"));
    }

    private static ModuleResult persist(TaskHost node, String name, String parameters, boolean wanted) {
        TextEditor editor = TextEditor.of(node, WriteOptions.of(Attributes.NONE).creatingFolders());
        String prefix = "options " + name + " ";
        Optional<String> options = Optional.of(prefix + parameters).filter(unused -> wanted && !parameters.isBlank());
        return editor.editLines(
                        "/etc/modules-load.d/" + name + ".conf",
                        lines -> Lines.replacing(
                                lines, name::equals, Optional.of(name).filter(unused -> wanted)))
                .and(editor.editLines(
                        "/etc/modprobe.d/" + name + ".conf",
                        lines -> Lines.replacing(lines, line -> line.startsWith(prefix), options)));
    }
}
