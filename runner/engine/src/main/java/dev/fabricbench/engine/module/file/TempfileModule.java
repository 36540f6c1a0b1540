package dev.fabricbench.engine.module.file;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import java.util.List;

final class TempfileModule implements HostModule {
    private static final Option<String> STATE =
            Option.text("state", "What to make.").oneOf("file", "directory").orElse("file");
    private static final Option<String> PATH =
            Option.text("path", "The folder to make it in, instead of the temporary one.");
    private static final Option<String> PREFIX =
            Option.text("prefix", "The start of its name.").orElse("ansible.");
    private static final Option<String> SUFFIX =
            Option.text("suffix", "The end of its name.").orElse("");
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "tempfile", "Makes a private file or folder with a new name.")
            .options(STATE, PATH, PREFIX, SUFFIX)
            .returns("path", "state", "owner", "group", "mode")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        if (context.checkMode()) {
            return ModuleResult.skipped("remote module (tempfile) does not support check mode");
        }
        TaskHost node = TaskHost.of(context);
        CommandWords mktemp = CommandWords.of(
                        "mktemp",
                        arguments
                                .findFilled(PATH)
                                .map(path -> "--tmpdir=" + node.expand(path))
                                .orElse("--tmpdir"))
                .addIf(arguments.get(STATE).equals("directory"), "-d")
                .add("--suffix=" + arguments.get(SUFFIX), "--", arguments.get(PREFIX) + "XXXXXXXX");
        String path =
                Lines.withoutEnding(node.steps(List.of(mktemp.list()), "make a temporary " + arguments.get(STATE)));
        return ModuleResult.changedIf(true)
                .with("path", path)
                .with(node.inspect(Inspection.of(path)).status().orElseThrow().summary());
    }
}
