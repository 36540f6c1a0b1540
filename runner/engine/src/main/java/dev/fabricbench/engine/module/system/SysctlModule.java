package dev.fabricbench.engine.module.system;

import static dev.fabricbench.remote.problem.ProblemException.failed;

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
import dev.fabricbench.engine.template.python.Booleans;
import dev.fabricbench.remote.connection.CommandResult;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

final class SysctlModule implements HostModule {
    private static final Option<String> NAME =
            Option.text("name", "The kernel's parameter.").alias("key").required();
    private static final Option<String> VALUE =
            Option.text("value", "Its value.").alias("val");
    private static final Option<String> STATE = Option.text("state", "Whether it is to be in the file.")
            .oneOf("present", "absent")
            .orElse("present");
    private static final Option<String> FILE =
            Option.text("sysctl_file", "The file.").orElse("/etc/sysctl.conf");
    private static final Option<Boolean> RELOAD =
            Option.bool("reload", "Load the file after a change.").orElse(true);
    private static final Option<Boolean> SET = Option.flag("sysctl_set", "Also set the running value directly.");
    private static final Option<Boolean> IGNORE_ERRORS =
            Option.flag("ignoreerrors", "Pass over parameters that the kernel lacks.");
    private static final ModuleSpec SPEC = ModuleSpec.inCollection(
                    "ansible.posix", "sysctl", "Sets a kernel parameter, now and at boot.")
            .alsoNamed("ansible.builtin.sysctl")
            .options(NAME, VALUE, STATE, FILE, RELOAD, SET, IGNORE_ERRORS)
            .differs("The file's other lines stay exactly as they are.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        String name = arguments.get(NAME).strip();
        String file = node.expand(arguments.get(FILE));
        Optional<String> value =
                arguments.get(STATE).equals("absent") ? Optional.empty() : Optional.of(value(arguments));
        boolean runningDiffers = value.isPresent()
                && (arguments.get(SET) || arguments.get(RELOAD))
                && !Lines.words(node.run(TaskHost.tool("sysctl", "-e", "-n", "--", name))
                                .stdout()
                                .text())
                        .equals(Lines.words(value.get()));
        // First, so that a value that the kernel refuses does not get into the file.
        if (runningDiffers && arguments.get(SET)) {
            apply(node, arguments, "-w", name + "=" + value.get());
        }
        ModuleResult result = TextEditor.of(node, WriteOptions.of(Attributes.NONE))
                .editLines(file, lines -> edit(lines, name, value))
                .alsoChangedIf(runningDiffers);
        if (result.changed() && arguments.get(RELOAD)) {
            apply(node, arguments, "-p", file);
        }
        return result.withoutValues();
    }

    private static String value(ModuleArguments arguments) {
        String text = arguments
                .findFilled(VALUE)
                .orElseThrow(() -> failed("sysctl: 'value' is required with state=present."))
                .strip();
        return Booleans.parse(text)
                .filter(unused -> !NumberUtils.isParsable(text))
                .map(on -> on ? "1" : "0")
                .orElse(text);
    }

    private static List<String> edit(List<String> lines, String name, Optional<String> value) {
        Predicate<String> sets = line -> line.contains("=")
                && StringUtils.substringBefore(line, "=").strip().equals(name);
        Optional<String> current = lines.stream()
                .filter(sets)
                .reduce((first, last) -> last)
                .map(line -> StringUtils.substringAfter(line, "=").strip());
        return current.equals(value) ? lines : Lines.replacing(lines, sets, value.map(text -> name + "=" + text));
    }

    /** Old versions of sysctl exit with 0 when the kernel refuses a value. */
    private static void apply(TaskHost node, ModuleArguments arguments, String flag, String operand) {
        if (node.checkMode()) {
            return;
        }
        CommandResult result = node.run(CommandWords.of("sysctl")
                .addIf(arguments.get(IGNORE_ERRORS), "-e")
                .add(flag, operand)
                .tool());
        if (!result.succeeded() || result.stderr().text().matches("(?s).*(setting key|permission denied).*")) {
            throw failed("cannot apply " + operand + ": " + TaskHost.complaint(result));
        }
    }
}
