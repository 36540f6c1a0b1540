package dev.fabricbench.engine.module.text;

import static dev.fabricbench.remote.problem.ProblemException.failed;
import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.TextEditor;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.module.spec.OptionType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class IniFileModule implements HostModule {
    private static final Option<String> SECTION =
            Option.text("section", "The section; without one, the top of the file.");
    private static final Option<String> OPTION =
            Option.text("option", "The option; without one, the section as a whole.");
    private static final Option<String> VALUE = Option.text("value", "Its value.");
    private static final Option<List<String>> VALUES =
            Option.of("values", OptionType.TEXTS, "Its values, each on a line.");
    private static final Option<Boolean> EXCLUSIVE =
            Option.bool("exclusive", "Remove the option's other values.").orElse(true);
    private static final Option<Boolean> NO_EXTRA_SPACES = Option.flag("no_extra_spaces", "No spaces around `=`.");
    private static final Option<Boolean> ALLOW_NO_VALUE =
            Option.flag("allow_no_value", "Allow an option without a value.");
    private static final Option<Boolean> MODIFY_INACTIVE = Option.bool(
                    "modify_inactive_option", "Reuse a line where it is commented out.")
            .orElse(true);
    private static final Option<Boolean> CREATE = EditedFile.CREATE.orElse(true);
    private static final ModuleSpec SPEC = ModuleSpec.inCollection(
                    "community.general", "ini_file", "Sets or removes an option or a section of an INI file.")
            .alsoNamed("ansible.builtin.ini_file")
            .options(
                    EditedFile.PATH,
                    EditedFile.STATE,
                    SECTION,
                    OPTION,
                    VALUE,
                    VALUES,
                    EXCLUSIVE,
                    NO_EXTRA_SPACES,
                    ALLOW_NO_VALUE,
                    MODIFY_INACTIVE,
                    CREATE)
            .atMostOneOf(VALUE, VALUES)
            .and(EditedFile::declare)
            .unsupported("follow", "ignore_spaces", "section_has_values")
            .differs("A link is followed, and a new file does not start with an empty line.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        return EditedFile.edit(arguments, context, text -> {
            if (text.isEmpty() && !arguments.get(CREATE)) {
                return EditedFile.missing(arguments, "Destination");
            }
            List<String> lines = text.orElse("").lines().toList();
            return TextEditor.Edit.between(
                    lines, edit(IniSection.find(lines, arguments.findFilled(SECTION)), arguments));
        });
    }

    private static List<String> edit(IniSection section, ModuleArguments arguments) {
        boolean present = EditedFile.isPresent(arguments);
        Optional<String> option = arguments.findFilled(OPTION);
        if (option.isEmpty()) {
            return present ? section.withBody(section.body()) : section.removed();
        }
        List<String> values = arguments
                .find(VALUES)
                .orElse(arguments.find(VALUE).stream().toList())
                .stream()
                .distinct()
                .toList();
        Pattern setting =
                Pattern.compile("[ \\t]*([#;]?)[ \\t]*" + Pattern.quote(option.get()) + "[ \\t]*(?:=[ \\t]*(.*))?");
        if (present) {
            return section.withBody(set(section.body(), setting, option.get(), values, arguments));
        }
        List<String> kept = section.body().stream()
                .filter(line -> {
                    Matcher match = setting.matcher(line);
                    return !(match.matches()
                            && match.group(1).isEmpty()
                            && (arguments.get(EXCLUSIVE) || values.contains(value(match))));
                })
                .toList();
        return kept.equals(section.body()) ? section.lines() : section.withBody(kept);
    }

    private static List<String> set(
            List<String> body, Pattern setting, String option, List<String> values, ModuleArguments arguments) {
        if (values.isEmpty() && !arguments.get(ALLOW_NO_VALUE)) {
            throw failed("ini_file: give 'value' or 'values', or set 'allow_no_value'.");
        }
        String assignment = option + (arguments.get(NO_EXTRA_SPACES) ? "=" : " = ");
        Map<String, String> unplaced = new LinkedHashMap<>(values.isEmpty() ? Map.of("", option) : Map.of());
        values.forEach(value -> unplaced.put(value, assignment + value));
        List<String> edited = new ArrayList<>(body);
        Deque<Integer> spare = new ArrayDeque<>();
        for (int i = 0; i < body.size(); i++) {
            Matcher match = setting.matcher(body.get(i));
            if (match.matches() && (match.group(1).isEmpty() || arguments.get(MODIFY_INACTIVE))) {
                String line = unplaced.remove(value(match));
                if (line != null) {
                    edited.set(i, line);
                } else if (arguments.get(EXCLUSIVE)) {
                    spare.add(i);
                }
            }
        }
        List<String> added = new ArrayList<>(unplaced.values());
        while (!spare.isEmpty() && !added.isEmpty()) {
            edited.set(spare.remove(), added.remove(0));
        }
        spare.descendingIterator().forEachRemaining(index -> edited.remove(index.intValue()));
        int end = edited.size();
        while (end > 0 && edited.get(end - 1).matches("[ \\t]*([#;].*)?")) {
            end--;
        }
        edited.addAll(end, added);
        return edited;
    }

    private static String value(Matcher setting) {
        return requireNonNullElse(setting.group(2), "");
    }
}
