package dev.fabricbench.engine.variables;

import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Keywords;
import dev.fabricbench.engine.template.Omit;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.Templates;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The keywords of a task or play, rendered with its variables. A value that is {@code omit} yields to the one around it. */
public record KeywordValues(Keywords keywords, Templates templates, Scope scope) {
    public boolean flag(Keyword keyword, boolean otherwise) {
        return value(keyword).map(Boolean.class::cast).orElse(otherwise);
    }

    public Optional<Double> number(Keyword keyword) {
        return value(keyword).map(Double.class::cast);
    }

    /** A number of seconds, where less than none counts as none. */
    public Optional<Duration> duration(Keyword keyword) {
        return number(keyword).map(seconds -> Duration.ofMillis(Math.max(0, Math.round(seconds * 1000))));
    }

    public Optional<String> text(Keyword keyword) {
        return value(keyword).map(Object::toString);
    }

    /** The innermost value, converted to the keyword's type. */
    public Optional<Object> value(Keyword keyword) {
        List<Object> levels = keywords.all(keyword);
        for (int level = levels.size() - 1; level >= 0; level--) {
            Object value = render(keyword, levels.get(level));
            if (value != Omit.VALUE) {
                return Optional.ofNullable(value).map(keyword::convert);
            }
        }
        return Optional.empty();
    }

    /** The items of all levels together, for keywords that add up. */
    public List<Object> items(Keyword keyword) {
        return keywords.all(keyword).stream()
                .flatMap(level -> Keywords.flatten(render(keyword, level)).stream())
                .filter(item -> item != Omit.VALUE)
                .toList();
    }

    /** The first of the keyword's conditions that does not hold. */
    public Optional<Object> firstFalse(Keyword keyword) {
        for (Object condition : keywords.flattened(keyword)) {
            try {
                if (!templates.holds(condition, scope)) {
                    return Optional.of(condition);
                }
            } catch (TemplateException e) {
                throw e.during("in '" + keyword.key() + "'");
            }
        }
        return Optional.empty();
    }

    /** Whether all the keyword's conditions hold, if it has any. */
    public Optional<Boolean> holds(Keyword keyword) {
        return keywords.flattened(keyword).isEmpty()
                ? Optional.empty()
                : Optional.of(firstFalse(keyword).isEmpty());
    }

    public KeywordValues with(Scope upper) {
        return new KeywordValues(keywords, templates, scope.with(upper));
    }

    private @Nullable Object render(Keyword keyword, Object authored) {
        try {
            return templates.resolve(authored, scope);
        } catch (TemplateException e) {
            throw e.during("in '" + keyword.key() + "'");
        }
    }
}
