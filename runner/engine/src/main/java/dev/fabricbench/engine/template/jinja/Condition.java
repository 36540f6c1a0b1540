package dev.fabricbench.engine.template.jinja;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.template.Variable;
import dev.fabricbench.engine.template.language.Context;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.engine.yaml.UnsafeText;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The text of a {@code when} or its kin, which must give a boolean. */
record Condition(String text) implements Jinja.Work {
    static Condition of(@Nullable Object authored) {
        if (authored instanceof String text && !text.isBlank()) {
            return new Condition(Texts.strip(text));
        }
        if (authored instanceof UnsafeText) {
            throw new TemplateException(
                    "text that is marked !unsafe is data, and cannot be a condition. Remove the tag");
        }
        if (authored == null || authored instanceof String) {
            throw new TemplateException("a condition cannot be empty");
        }
        throw new TemplateException("a condition must be an expression or a boolean, not " + Python.typeName(authored)
                + (authored instanceof Map ? ". Quote a condition that holds ': '" : ""));
    }

    /** Tells whether it is written in braces, which Ansible still accepts. */
    boolean isTemplate() {
        return (text.startsWith("{{") || text.startsWith("{%") || text.startsWith("{#"))
                && (text.endsWith("}}") || text.endsWith("%}") || text.endsWith("#}"));
    }

    @Override
    public Object in(Context context) {
        Object result = Marker.use(isTemplate() ? ofTemplate(context) : context.evaluate(text, true));
        if (result instanceof Boolean truth) {
            return truth;
        }
        throw new TemplateException("the condition '" + text + "' gave a value of type " + Python.typeName(result)
                + ". Conditionals must have a boolean result: compare it, or add '| bool' or 'is truthy'");
    }

    /** Text in braces is an expression in turn only if a user wrote it, so a node's output is never evaluated. */
    private @Nullable Object ofTemplate(Context context) {
        Variable variable = context.evaluation()
                .templates()
                .inline(text)
                .soleVariable()
                .map(context.scope()::find)
                .orElse(null);
        if (variable != null
                && variable.authored()
                && variable.value() instanceof String expression
                && !Templates.isTemplate(expression)) {
            return context.evaluate(expression, true);
        }
        return context.authored(text);
    }
}
