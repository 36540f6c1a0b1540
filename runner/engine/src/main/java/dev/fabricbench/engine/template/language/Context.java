package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.HostVariables;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Syntax;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.Variable;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.yaml.UnsafeText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A scope during an evaluation. This is the one place that decides whether text is a template or data. */
public record Context(Evaluation evaluation, Scope scope) {
    /** Gives a variable's value, or a marker if there is none. */
    public @Nullable Object variable(String name) {
        Variable variable = scope.find(name);
        return variable == null ? Marker.undefined("'" + name + "' is undefined") : valueOf(name, variable);
    }

    @Nullable
    Object valueOf(String name, Variable variable) {
        return expose(variable.value(), variable.authored() ? "the variable '" + name + "'" : null);
    }

    /** Evaluates what a user wrote. The parts of a list or mapping are evaluated when they are first used. */
    public @Nullable Object authored(@Nullable Object value) {
        return expose(value, "");
    }

    /** Gives a value that templates may change without changing the original. It is never evaluated. */
    public @Nullable Object data(@Nullable Object value) {
        return expose(value, null);
    }

    /**
     * Gives a value as templates see it.
     *
     * @param author null for data; else what messages call the place where the value was written, if anything
     */
    @Nullable
    Object expose(@Nullable Object value, @Nullable String author) {
        if (value instanceof String text) {
            return author != null && UnsafeText.looksLikeTemplate(text) ? render(text, author) : text;
        } else if (value instanceof List<?> items) {
            return new LazyList(items, this, author);
        } else if (value instanceof Map<?, ?> entries) {
            return new LazyMap(new LazyMap.Entries(entries, this, author));
        } else if (value instanceof HostVariables hosts) {
            return new LazyMap(new LazyMap.Hosts(hosts, evaluation));
        } else if (value instanceof Collection<?> items) {
            return expose(new ArrayList<>(items), author);
        } else if (value instanceof Integer number) {
            return number.longValue();
        }
        return value instanceof UnsafeText || value instanceof Path ? value.toString() : value;
    }

    /** Gives all variables as a mapping. */
    public Map<@Nullable Object, @Nullable Object> variables() {
        return new LazyMap(new LazyMap.Variables(this));
    }

    public Context with(Scope upper) {
        return new Context(evaluation, scope.with(upper));
    }

    public @Nullable Object evaluate(String expression, boolean isCondition) {
        return evaluation.templates().expression(expression).render(Frame.start(this, null, isCondition));
    }

    /**
     * Renders a template file.
     *
     * @param folders where its includes are looked for
     */
    public @Nullable Object render(Path file, Syntax syntax, List<Path> folders) {
        try (Evaluation.Level level = evaluation.enter("the template " + file)) {
            TemplateLoader includes = new TemplateLoader(evaluation.templates(), folders, syntax);
            return evaluation.templates().file(file, syntax).render(Frame.start(this, includes, false));
        }
    }

    private @Nullable Object render(String text, String author) {
        try (Evaluation.Level level = evaluation.enter(author.isEmpty() ? "a template" : author)) {
            return evaluation.templates().inline(text).render(Frame.start(this, null, false));
        } catch (TemplateException e) {
            return new Marker(author.isEmpty() ? e : e.during("in " + author));
        }
    }
}
