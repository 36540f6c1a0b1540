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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

final class LineInFileModule implements HostModule {
    private static final Option<String> LINE = Option.text("line", "The line.").alias("value");
    private static final Option<String> REGEXP = Option.text("regexp", "Finds the line to replace, or those to remove.")
            .alias("regex");
    private static final Option<String> SEARCH_STRING = Option.text("search_string", "As `regexp`, but plain text.");
    private static final Option<Boolean> BACKREFS =
            Option.bool("backrefs", "Fill groups of `regexp` into the line, and add nothing without a match.");
    private static final Option<Boolean> FIRSTMATCH =
            Option.flag("firstmatch", "Take the first line that matches, not the last.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("lineinfile", "Adds, replaces or removes a line.")
            .options(
                    EditedFile.PATH,
                    EditedFile.STATE,
                    LINE,
                    REGEXP,
                    SEARCH_STRING,
                    BACKREFS,
                    INSERTAFTER,
                    INSERTBEFORE,
                    FIRSTMATCH,
                    EditedFile.CREATE)
            .atLeastOneOf(LINE, REGEXP, SEARCH_STRING)
            .atMostOneOf(REGEXP, SEARCH_STRING)
            .atMostOneOf(BACKREFS, SEARCH_STRING)
            .atMostOneOf(INSERTAFTER, INSERTBEFORE)
            .and(EditedFile::declare)
            .returns("backup", "found")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        boolean present = EditedFile.isPresent(arguments);
        if (present && !arguments.has(LINE)) {
            return ModuleResult.failed("line is required with state=present");
        }
        if (present && arguments.find(BACKREFS).orElse(false) && !arguments.has(REGEXP)) {
            return ModuleResult.failed("regexp is required with backrefs=true");
        }
        ModuleResult result = EditedFile.edit(arguments, context, text -> {
            if (text.isEmpty() && !present) {
                return TextEditor.Edit.none().with("msg", "file not present");
            }
            if (text.isEmpty() && !arguments.get(EditedFile.CREATE)) {
                return EditedFile.missing(arguments, "Destination");
            }
            List<String> lines = Lines.withEndings(Lines.withLineFeeds(text.orElse("")));
            return present ? ensure(lines, arguments) : remove(lines, arguments);
        });
        return result.with("backup", result.values().getOrDefault("backup_file", ""));
    }

    private static TextEditor.Edit remove(List<String> lines, ModuleArguments arguments) {
        Predicate<String> doomed = search(arguments).orElseGet(() -> sameAs(arguments.get(LINE)));
        List<String> kept = lines.stream().filter(doomed.negate()).toList();
        int found = lines.size() - kept.size();
        TextEditor.Edit edit = found == 0 ? unchanged() : edit(kept, found + " line(s) removed");
        return edit.with("found", found);
    }

    private static TextEditor.Edit ensure(List<String> lines, ModuleArguments arguments) {
        String line = arguments.get(LINE);
        boolean first = arguments.get(FIRSTMATCH);
        boolean backrefs = arguments.find(BACKREFS).orElse(false);
        int match = search(arguments).map(test -> indexOf(lines, test, first)).orElse(-1);
        if (match >= 0) {
            return replace(lines, match, backrefs ? expand(arguments.get(REGEXP), lines.get(match), line) : line);
        }
        Optional<String> anchor = arguments
                .find(INSERTAFTER)
                .filter(word -> !word.equals("EOF"))
                .or(() -> arguments.find(INSERTBEFORE))
                .filter(word -> !word.isEmpty());
        boolean atStart = anchor.equals(Optional.of("BOF"));
        int anchored = anchor.isEmpty() || atStart
                ? -1
                : indexOf(lines, matching(anchor.get()).and(sameAs(line).negate()), first);
        // With firstmatch, Ansible stops looking for the line itself at the anchor.
        int same = indexOf(first && anchored >= 0 ? lines.subList(0, anchored) : lines, sameAs(line), false);
        if (same >= 0) {
            return replace(lines, same, line);
        }
        boolean after = arguments.has(INSERTAFTER);
        int position = atStart ? 0 : anchored < 0 ? lines.size() : after ? anchored + 1 : anchored;
        if (backrefs
                || (after
                        && anchored >= 0
                        && position < lines.size()
                        && sameAs(line).test(lines.get(position)))) {
            return unchanged();
        }
        List<String> edited = new ArrayList<>(lines);
        if (position > 0) {
            edited.set(position - 1, Lines.terminated(edited.get(position - 1)));
        }
        edited.add(position, line + "\n");
        return edit(edited, "line added");
    }

    private static TextEditor.Edit replace(List<String> lines, int index, String line) {
        List<String> edited = new ArrayList<>(lines);
        edited.set(index, Lines.terminated(line));
        return edited.equals(lines) ? unchanged() : edit(edited, "line replaced");
    }

    private static String expand(String regexp, String found, String template) {
        PythonRegex regex = PythonRegex.compile(regexp);
        return regex.search(found).map(match -> regex.expand(match, template)).orElse(template);
    }

    private static Optional<Predicate<String>> search(ModuleArguments arguments) {
        return arguments
                .find(REGEXP)
                .map(LineInFileModule::matching)
                .or(() -> arguments.find(SEARCH_STRING).map(part -> line -> line.contains(part)));
    }

    private static Predicate<String> matching(String regexp) {
        return PythonRegex.compile(regexp)::isIn;
    }

    private static Predicate<String> sameAs(String wanted) {
        return line -> Lines.withoutEnding(line).equals(wanted);
    }

    private static int indexOf(List<String> lines, Predicate<String> test, boolean first) {
        IntStream matches = IntStream.range(0, lines.size()).filter(i -> test.test(lines.get(i)));
        return (first ? matches.findFirst() : matches.max()).orElse(-1);
    }

    private static TextEditor.Edit edit(List<String> lines, String message) {
        return TextEditor.Edit.to(String.join("", lines)).with("msg", message);
    }

    private static TextEditor.Edit unchanged() {
        return TextEditor.Edit.none().with("msg", "");
    }
}
