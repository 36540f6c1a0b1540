package dev.fabricbench.engine.template.jinja;

import dev.fabricbench.engine.template.Syntax;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.template.language.Library;
import dev.fabricbench.engine.template.language.PluginReference;
import dev.fabricbench.engine.template.language.Template;
import dev.fabricbench.engine.template.language.TemplateCache;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what is wrong with templates without evaluating them. */
record Checker(TemplateCache cache, Library library) {
    private enum Form {
        VALUE,
        CONDITION
    }

    List<String> value(@Nullable Object authored) {
        Set<String> messages = new LinkedHashSet<>();
        collect(authored, messages);
        return List.copyOf(messages);
    }

    List<String> condition(@Nullable Object condition) {
        Set<String> messages = new LinkedHashSet<>();
        for (Object each : condition instanceof List<?> all ? all : Collections.singletonList(condition)) {
            if (each instanceof String text && !text.isBlank()) {
                Condition parsed = Condition.of(text);
                collect(parsed.text(), parsed.isTemplate() ? Form.VALUE : Form.CONDITION, messages);
            }
        }
        return List.copyOf(messages);
    }

    List<Problem> file(Path file, Syntax syntax) {
        try {
            return unknownNames(cache.file(file, syntax));
        } catch (TemplateException e) {
            return List.of(e.problem());
        } catch (StackOverflowError e) {
            return List.of(new Problem(Location.of(file.toString()), "the template is nested too deeply"));
        }
    }

    private void collect(@Nullable Object authored, Set<String> messages) {
        if (authored instanceof String text && Templates.isTemplate(text)) {
            collect(text, Form.VALUE, messages);
        } else if (authored instanceof Map<?, ?> entries) {
            collect(entries.values(), messages);
        } else if (authored instanceof Collection<?> items) {
            for (Object item : items) {
                collect(item, messages);
            }
        }
    }

    private void collect(String text, Form form, Set<String> messages) {
        try {
            for (Problem problem : unknownNames(form == Form.VALUE ? cache.inline(text) : cache.expression(text))) {
                messages.add(problem.message());
            }
        } catch (TemplateException e) {
            messages.add(e.getMessage());
        } catch (StackOverflowError e) {
            messages.add("the template is nested too deeply");
        }
    }

    private List<Problem> unknownNames(Template template) {
        List<Problem> problems = new ArrayList<>();
        for (PluginReference reference : template.references()) {
            Optional<String> objection = library.objectionTo(reference.type(), reference.name());
            if (objection.isPresent()) {
                problems.add(new Problem(reference.location(), objection.get()));
            }
        }
        return problems;
    }
}
