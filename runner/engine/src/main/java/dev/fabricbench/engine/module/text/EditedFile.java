package dev.fabricbench.engine.module.text;

import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.TextEditor;
import dev.fabricbench.engine.module.node.WriteOptions;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpecBuilder;
import dev.fabricbench.engine.module.spec.Option;
import java.util.Optional;
import java.util.function.Function;

/** The options that name the file to edit, and the editor for it. */
final class EditedFile {
    static final Option<String> PATH = Option.text("path", "The file, of at most 32 MiB.")
            .alias("dest", "destfile", "name")
            .required();
    static final Option<String> STATE = Option.text("state", "Whether it is to be in the file.")
            .oneOf("present", "absent")
            .orElse("present");
    static final Option<Boolean> CREATE = Option.flag("create", "Make the file, and its folder, if it is missing.");

    static final Option<String> INSERTAFTER =
            Option.text("insertafter", "A regular expression for the line that new text follows, or `EOF`.");
    static final Option<String> INSERTBEFORE =
            Option.text("insertbefore", "A regular expression for the line that new text precedes, or `BOF`.");

    private EditedFile() {}

    static void declare(ModuleSpecBuilder spec) {
        spec.options(TextEditor.ENCODING).and(WriteOptions::declare).returns("msg", "backup_file");
    }

    static boolean isPresent(ModuleArguments arguments) {
        return arguments.get(STATE).equals("present");
    }

    static ModuleResult edit(
            ModuleArguments arguments, TaskContext context, Function<Optional<String>, TextEditor.Edit> change) {
        TaskHost node = TaskHost.of(context);
        TextEditor editor = new TextEditor(
                node, WriteOptions.from(arguments).creatingFolders(), arguments.get(TextEditor.ENCODING));
        return editor.edit(node.expand(arguments.get(PATH)), change);
    }

    static TextEditor.Edit missing(ModuleArguments arguments, String noun) {
        ModuleResult failure = ModuleResult.failed(noun + " " + arguments.get(PATH) + " does not exist !")
                .with("rc", 257);
        return new TextEditor.Edit(Optional.empty(), failure);
    }
}
