package dev.fabricbench.engine.module.text;

import static dev.fabricbench.engine.module.text.EditedFile.INSERTAFTER;
import static dev.fabricbench.engine.module.text.EditedFile.INSERTBEFORE;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.TextEditor;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.PythonRegex;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

final class BlockInFileModule implements HostModule {
    private static final Option<String> BLOCK = Option.text(
                    "block", "The text between the markers. An empty one removes them.")
            .alias("content")
            .orElse("");
    private static final Option<String> MARKER =
            Option.text("marker", "The line before and after it.").orElse("# {mark} ANSIBLE MANAGED BLOCK");
    private static final Option<String> MARKER_BEGIN =
            Option.text("marker_begin", "`{mark}` in the first marker.").orElse("BEGIN");
    private static final Option<String> MARKER_END =
            Option.text("marker_end", "`{mark}` in the second.").orElse("END");
    private static final Option<Boolean> PREPEND_NEWLINE =
            Option.flag("prepend_newline", "Keep an empty line before the block.");
    private static final Option<Boolean> APPEND_NEWLINE =
            Option.flag("append_newline", "Keep an empty line after the block.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "blockinfile", "Adds, replaces or removes the lines between two markers.")
            .options(
                    EditedFile.PATH,
                    EditedFile.STATE,
                    BLOCK,
                    MARKER,
                    MARKER_BEGIN,
                    MARKER_END,
                    INSERTAFTER,
                    INSERTBEFORE)
            .options(PREPEND_NEWLINE, APPEND_NEWLINE, EditedFile.CREATE)
            .atMostOneOf(INSERTAFTER, INSERTBEFORE)
            .and(EditedFile::declare)
            .build();
    private static final Pattern MULTILINE_FLAG = Pattern.compile("\\(\\?[a-z]*m[a-z]*\\)");

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        boolean present = EditedFile.isPresent(arguments);
        return EditedFile.edit(arguments, context, text -> {
            if (text.isEmpty() && !arguments.get(EditedFile.CREATE)) {
                return EditedFile.missing(arguments, "Path");
            }
            if (text.isEmpty() && !present) {
                return TextEditor.Edit.none().with("msg", "File " + arguments.get(EditedFile.PATH) + " not present");
            }
            String block = present ? arguments.get(BLOCK) : "";
            String edited = place(text.orElse(""), block, present, arguments);
            String message = text.isEmpty() ? "File created" : block.isEmpty() ? "Block removed" : "Block inserted";
            return TextEditor.Edit.to(edited).with("msg", text.equals(Optional.of(edited)) ? "" : message);
        });
    }

    private static String place(String text, String block, boolean present, ModuleArguments arguments) {
        List<String> lines = Lines.withEndings(text);
        String begin = arguments.get(MARKER).replace("{mark}", arguments.get(MARKER_BEGIN)) + "\n";
        String end = arguments.get(MARKER).replace("{mark}", arguments.get(MARKER_END)) + "\n";
        int first = Math.min(lines.lastIndexOf(begin), lines.lastIndexOf(end));
        int last = Math.max(lines.lastIndexOf(begin), lines.lastIndexOf(end));
        int position = first >= 0 ? first : insertionPoint(text, lines, arguments);
        String before = String.join("", lines.subList(0, position));
        String after = String.join("", lines.subList(first >= 0 ? last + 1 : position, lines.size()));

        StringBuilder edited = new StringBuilder(before.isEmpty() ? "" : Lines.terminated(before));
        if (present
                && arguments.get(PREPEND_NEWLINE)
                && position > 0
                && !lines.get(position - 1).equals("\n")) {
            edited.append('\n');
        }
        if (!block.isEmpty()) {
            edited.append(begin).append(Lines.terminated(block)).append(end);
        }
        if (present && arguments.get(APPEND_NEWLINE) && !after.isEmpty() && !after.startsWith("\n")) {
            edited.append('\n');
        }
        return edited.append(after).toString();
    }

    private static int insertionPoint(String text, List<String> lines, ModuleArguments arguments) {
        boolean after = !arguments.has(INSERTBEFORE);
        String anchor = after ? arguments.find(INSERTAFTER).orElse("EOF") : arguments.get(INSERTBEFORE);
        if (anchor.equals(after ? "EOF" : "BOF")) {
            return after ? lines.size() : 0;
        }
        PythonRegex regex = PythonRegex.compile(anchor);
        OptionalInt line;
        if (MULTILINE_FLAG.matcher(anchor).lookingAt()) {
            line = regex.search(text).stream()
                    .mapToInt(match ->
                            StringUtils.countMatches(text.substring(0, after ? match.end() : match.start()), '\n'))
                    .findFirst();
        } else {
            line = IntStream.range(0, lines.size())
                    .filter(i -> regex.isIn(lines.get(i)))
                    .max();
        }
        return line.isEmpty() ? lines.size() : Math.min(lines.size(), line.getAsInt() + (after ? 1 : 0));
    }
}
