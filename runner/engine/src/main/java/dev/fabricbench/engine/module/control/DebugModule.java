package dev.fabricbench.engine.module.control;

import static dev.fabricbench.remote.problem.ProblemException.taskFailed;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.Omit;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.yaml.UnsafeText;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

final class DebugModule implements HostModule {
    private static final Option<Object> MSG = Option.any("msg", "What to show.").orElse("Hello world!");
    private static final Option<String> VAR = Option.text("var", "An expression to show with its value.");
    private static final Option<Long> VERBOSITY = Option.integer(
                    "verbosity", "Show it only with at least this many `-v`.")
            .orElse(0L);
    private static final ModuleSpec SPEC = ModuleSpec.builtin("debug", "Shows a message or a variable.")
            .options(MSG, VERBOSITY)
            .expression(VAR)
            .atMostOneOf(MSG, VAR)
            .returns("msg")
            .differs("A template in `var` must give a variable's name, with keys and indexes at most.")
            .build();
    private static final Pattern VARIABLE_PATH = Pattern.compile("[\\w.]+(\\[(\\d+|'[\\w .-]*')][\\w.]*)*");

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        if (context.verbosity() < arguments.get(VERBOSITY)) {
            return ModuleResult.ok()
                    .as(ModuleResult.Status.SKIPPED)
                    .with("skipped_reason", "Verbosity threshold not met.");
        }
        if (arguments.all().get(VAR.name()) instanceof UnsafeText) {
            throw taskFailed("debug: text that is marked !unsafe is data, and cannot be an expression. Use 'msg'.");
        }
        if (arguments.findFilled(VAR).isEmpty()) {
            return ModuleResult.ok()
                    .with("msg", arguments.all().getOrDefault(MSG.name(), MSG.defaultValue()))
                    .shown();
        }
        String expression = expression(arguments.get(VAR), context);
        return ModuleResult.ok().with(expression, value(expression, context)).shown();
    }

    /** What a template gives may have come from a node, so it can name a variable but call nothing. */
    private static String expression(String authored, TaskContext context) {
        if (!Templates.isTemplate(authored)) {
            return authored;
        }
        if (context.templates().resolve(authored, context.scope()) instanceof String name
                && VARIABLE_PATH.matcher(name).matches()) {
            return name;
        }
        throw taskFailed("debug: 'var' takes an expression without braces. Remove them, or use 'msg'.");
    }

    private static @Nullable Object value(String expression, TaskContext context) {
        try {
            Object value = context.templates().evaluate(expression, context.scope());
            return value == Omit.VALUE ? "<<Omit>>" : value;
        } catch (TemplateException e) {
            if (!e.isUndefined()) {
                throw e;
            }
            return "<< error 1 - " + e.getMessage() + " >>";
        }
    }
}
