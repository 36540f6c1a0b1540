package dev.fabricbench.engine.playbook.load;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.engine.playbook.Keywords;
import dev.fabricbench.engine.template.Syntax;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.yaml.YamlNode;
import dev.fabricbench.remote.problem.Location;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds unknown filters, tests and lookups, and syntax errors, before anything runs. */
record TemplateCheck(LoadState reading, Rigour rigour) {
    /** What is refused. The rest is left to the run, where Ansible may well get past it. */
    enum Rigour {
        EVERYTHING,
        /** For a value that may never be used, or a task whose failure the playbook handles. */
        UNKNOWN_NAMES,
        /** For a task with ignore_errors, in which an unknown name gets a warning. */
        NOTHING
    }

    static TemplateCheck lenient(LoadState reading) {
        return new TemplateCheck(reading, Rigour.UNKNOWN_NAMES);
    }

    void value(YamlNode node) {
        if (node instanceof YamlNode.Sequence sequence) {
            sequence.items().forEach(this::value);
        } else if (node instanceof YamlNode.Mapping mapping) {
            mapping.entries().forEach(entry -> value(entry.node()));
        } else {
            value(node.location(), node.value());
        }
    }

    void value(Location location, @Nullable Object value) {
        if (!(value instanceof String text) || Templates.isTemplate(text)) {
            templates().check(value).forEach(message -> report(location, message));
        }
    }

    void conditions(Location location, @Nullable Object conditions) {
        for (Object condition : Keywords.flatten(conditions)) {
            templates().checkCondition(condition).forEach(message -> report(location, message));
        }
    }

    void file(Location usedAt, Path template) {
        reading.attempt(usedAt, () -> templates().checkFile(template, Syntax.DEFAULT))
                .orElse(List.of())
                .forEach(problem -> report(requireNonNullElse(problem.location(), usedAt), problem.message()));
    }

    private void report(Location location, String message) {
        boolean isUnknownName = !message.contains("syntax error");
        if (rigour == Rigour.EVERYTHING || (isUnknownName && rigour == Rigour.UNKNOWN_NAMES)) {
            reading.invalid(location, message);
        } else if (isUnknownName) {
            reading.library().warnings().accept(location + ": " + message + " The task will fail, which it ignores.");
        }
    }

    private Templates templates() {
        return reading.library().templates();
    }
}
