package dev.fabricbench.engine.module.control;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.module.spec.OptionType;
import dev.fabricbench.engine.template.Variable;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class AssertModule implements HostModule {
    private static final Option<List<?>> THAT = Option.of(
                    "that", OptionType.ITEMS, "Conditions, written as for `when`.")
            .required();
    private static final Option<Object> FAIL_MSG = Option.any("fail_msg", "The message if one does not hold.")
            .alias("msg")
            .orElse("Assertion failed");
    private static final Option<Object> SUCCESS_MSG =
            Option.any("success_msg", "The message if all hold.").orElse("All assertions passed");
    private static final Option<Boolean> QUIET = Option.flag("quiet", "Do not show the message of success.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("assert", "Fails unless conditions hold.")
            .expression(THAT)
            .options(FAIL_MSG, SUCCESS_MSG, QUIET)
            .returns("msg", "assertion", "evaluated_to")
            .differs(
                    "A list that a template computes for `that` must hold booleans. A variable that you wrote may hold expressions.")
            .build();

    private static final Pattern SOLE_VARIABLE = Pattern.compile("\\s*\\{\\{\\s*(\\w+)\\s*}}\\s*");

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        for (Object condition : conditions(arguments, context)) {
            if (!context.templates().holds(condition, context.scope())) {
                return ModuleResult.ok()
                        .as(ModuleResult.Status.FAILED)
                        .with("assertion", condition)
                        .with("evaluated_to", false)
                        .with("msg", arguments.get(FAIL_MSG));
            }
        }
        ModuleResult passed = ModuleResult.ok().with("msg", arguments.get(SUCCESS_MSG));
        return arguments.get(QUIET) ? passed : passed.shown();
    }

    /** A single template may give a list. Texts in it may have come from a node, so they are not evaluated. */
    private static List<?> conditions(ModuleArguments arguments, TaskContext context) {
        Matcher sole = SOLE_VARIABLE.matcher(arguments.all().get(THAT.name()) instanceof String written ? written : "");
        Variable variable = sole.matches() ? context.scope().find(sole.group(1)) : null;
        if (variable != null && variable.authored() && variable.value() instanceof List<?> authored) {
            return authored;
        }
        if (!(arguments.all().get(THAT.name()) instanceof String text
                && text.strip().startsWith("{{")
                && context.templates().resolve(text, context.scope()) instanceof List<?> results)) {
            return arguments.get(THAT);
        }
        if (!results.stream().allMatch(Boolean.class::isInstance)) {
            throw failed("assert: a template in 'that' must give booleans. Write the conditions in the task itself.");
        }
        return results;
    }
}
