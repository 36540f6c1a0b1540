package dev.fabricbench.engine.module.control;

import static dev.fabricbench.remote.problem.ProblemException.failed;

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
            throw failed("debug: text that is marked !unsafe is data, and cannot be an expression. Use 'msg'.");
        }
        if (arguments.has(VAR) && !(arguments.all().get(VAR.name()) instanceof String)) {
            throw failed("debug: 'var' must be an expression, written as text. Show other values with 'msg'.");
        }
        String expression = expression(arguments.find(VAR).orElse(""), context);
        if (expression.isEmpty()) {
            return ModuleResult.ok()
                    .with("msg", arguments.all().getOrDefault(MSG.name(), MSG.defaultValue()))
                    .shown();
        }
        Object value = value(expression, context);
        return value == Omit.VALUE
                ? ModuleResult.ok()
                        .with(expression, "<<Omit>>")
                        .withWarning("debug: '" + expression + "' is omit, which could not be omitted here.")
                        .shown()
                : ModuleResult.ok().with(expression, value).shown();
    }

    /** What a template gives may have come from a node, so it can name a variable but call nothing. */
    private static String expression(String authored, TaskContext context) {
        if (!Templates.isTemplate(authored)) {
            return authored;
        }
        Object resolved = context.templates().resolve(authored, context.scope());
        if (resolved == Omit.VALUE) {
            return "";
        }
        if (resolved instanceof String name && VARIABLE_PATH.matcher(name).matches()) {
            return name;
        }
        throw failed("debug: 'var' takes an expression without braces. Remove them, or use 'msg'.");
    }

    private static @Nullable Object value(String expression, TaskContext context) {
        try {
            return context.templates().evaluate(expression, context.scope());
        } catch (TemplateException e) {
            if (!e.isUndefined()) {
                throw e;
            }
            return "<< error 1 - " + e.getMessage() + " >>";
        }
    }
}
