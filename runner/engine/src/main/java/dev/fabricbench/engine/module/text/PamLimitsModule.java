package dev.fabricbench.engine.module.text;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.TextEditor;
import dev.fabricbench.engine.module.node.WriteOptions;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

final class PamLimitsModule implements HostModule {
    private static final Option<String> DOMAIN =
            Option.text("domain", "A user, `@group` or `*`.").required();
    private static final Option<String> TYPE =
            Option.text("limit_type", "Which limit.").oneOf("hard", "soft", "-").required();
    private static final Option<String> ITEM = Option.text("limit_item", "What is limited.")
            .oneOf(
                    "core",
                    "data",
                    "fsize",
                    "memlock",
                    "nofile",
                    "rss",
                    "stack",
                    "cpu",
                    "nproc",
                    "as",
                    "maxlogins",
                    "maxsyslogins",
                    "priority",
                    "locks",
                    "sigpending",
                    "msgqueue",
                    "nice",
                    "rtprio",
                    "chroot")
            .required();
    private static final Option<String> VALUE =
            Option.text("value", "A number, `unlimited` or `infinity`.").required();
    private static final Option<String> DEST = Option.text("dest", "The file.").orElse("/etc/security/limits.conf");
    private static final Option<String> COMMENT = Option.text("comment", "A comment at the line's end.");
    private static final Option<Boolean> USE_MAX = Option.flag("use_max", "Keep a larger value that is there.");
    private static final Option<Boolean> USE_MIN = Option.flag("use_min", "Keep a smaller value that is there.");
    private static final ModuleSpec SPEC = ModuleSpec.inCollection(
                    "community.general", "pam_limits", "Sets a resource limit for logins.")
            .alsoNamed("ansible.builtin.pam_limits")
            .options(DOMAIN, TYPE, ITEM, VALUE, DEST, COMMENT, USE_MAX, USE_MIN, WriteOptions.BACKUP)
            .returns("backup_file")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        if (!arguments.get(VALUE).matches("-?\\d+|unlimited|infinity")) {
            return ModuleResult.failed(
                    "pam_limits: 'value' must be a number, unlimited or infinity, not '" + arguments.get(VALUE) + "'.");
        }
        List<String> key = List.of(arguments.get(DOMAIN), arguments.get(TYPE), arguments.get(ITEM));
        Predicate<String> sets =
                line -> fields(line).size() == 4 && fields(line).subList(0, 3).equals(key);
        String entry = String.join("\t", key) + "\t" + arguments.get(VALUE)
                + arguments.findFilled(COMMENT).map(text -> "\t#" + text).orElse("");
        return TextEditor.of(node, WriteOptions.from(arguments)).editLines(node.expand(arguments.get(DEST)), lines -> {
            List<String> values =
                    lines.stream().filter(sets).map(line -> fields(line).get(3)).toList();
            boolean satisfied = !values.isEmpty() && values.stream().allMatch(value -> isGood(value, arguments));
            return satisfied ? lines : Lines.replacing(lines, sets, Optional.of(entry));
        });
    }

    private static boolean isGood(String current, ModuleArguments arguments) {
        int order = Double.compare(amount(current, arguments), amount(arguments.get(VALUE), arguments));
        return current.equals(arguments.get(VALUE))
                || (arguments.get(USE_MAX) && order >= 0)
                || (arguments.get(USE_MIN) && order <= 0);
    }

    private static double amount(String value, ModuleArguments arguments) {
        boolean signed = List.of("nice", "priority").contains(arguments.get(ITEM));
        return value.equals("-1") && !signed
                ? Double.POSITIVE_INFINITY
                : NumberUtils.toDouble(value, Double.POSITIVE_INFINITY);
    }

    private static List<String> fields(String line) {
        return Lines.words(StringUtils.substringBefore(line, "#"));
    }
}
