package dev.fabricbench.engine.module.text;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.TextEditor;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.PythonRegex;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

final class ReplaceModule implements HostModule {
    private static final Option<String> REGEXP = Option.text(
                    "regexp", "What to replace. `^` and `$` match at each line.")
            .required();
    private static final Option<String> REPLACE =
            Option.text("replace", "The replacement, with `\\1` for a group.").orElse("");
    private static final Option<String> AFTER = Option.text("after", "Replace only after a match of this.");
    private static final Option<String> BEFORE = Option.text("before", "Replace only before a match of this.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "replace", "Replaces every match of a regular expression.")
            .options(EditedFile.PATH, REGEXP, REPLACE, AFTER, BEFORE)
            .and(EditedFile::declare)
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        return EditedFile.edit(
                arguments,
                context,
                text -> text.isEmpty()
                        ? EditedFile.missing(arguments, "Path")
                        : replace(Lines.withLineFeeds(text.get()), arguments).with("rc", 0));
    }

    private static TextEditor.Edit replace(String text, ModuleArguments arguments) {
        String after = arguments.find(AFTER).orElse("");
        String before = arguments.find(BEFORE).orElse("");
        String bounds = after + "(?P<subsection>.*" + (after.isEmpty() || before.isEmpty() ? ")" : "?)") + before;
        PythonRegex bounded = PythonRegex.compile(bounds, Pattern.DOTALL);
        // Without 'after' the section starts the text; trying every later start too would take quadratic time.
        MatchResult match = (after.isEmpty() ? bounded.match(text) : bounded.search(text)).orElse(null);
        if (match == null) {
            return TextEditor.Edit.none()
                    .with("msg", "Pattern for before/after params did not match the given file: " + bounds);
        }
        int group = PythonRegex.compile(after).groupCount() + 1;
        String section = match.group(group);
        PythonRegex regex = PythonRegex.compile(arguments.get(REGEXP), Pattern.MULTILINE);
        String replaced = regex.replace(section, arguments.get(REPLACE), 0);
        if (replaced.equals(section)) {
            return TextEditor.Edit.none().with("msg", "");
        }
        return TextEditor.Edit.to(text.substring(0, match.start(group)) + replaced + text.substring(match.end(group)))
                .with("msg", regex.all(section).size() + " replacements made");
    }
}
