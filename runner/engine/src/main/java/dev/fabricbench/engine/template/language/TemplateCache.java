package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.Syntax;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.remote.problem.Problem;
import dev.fabricbench.remote.problem.ProblemException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Parses each text once. Only authored text is ever parsed, so the cache cannot outgrow the playbook. */
public final class TemplateCache {
    private final Map<String, Template> inline = new ConcurrentHashMap<>();
    private final Map<String, Template> expressions = new ConcurrentHashMap<>();
    private final Map<Path, Parsed> files = new ConcurrentHashMap<>();

    private record Parsed(String text, Syntax syntax, Template template) {}

    public Template inline(String text) {
        Template template = inline.get(text);
        if (template == null) {
            template = Template.parse(Source.inline(text));
            inline.put(text, template);
        }
        return template;
    }

    public Template expression(String text) {
        Template template = expressions.get(text);
        if (template == null) {
            template = Template.parseExpression(text);
            expressions.put(text, template);
        }
        return template;
    }

    /** Reads the file each time, since a task may have rewritten it. */
    public Template file(Path file, Syntax syntax) {
        String text;
        try {
            text = TextFiles.read(file);
        } catch (ProblemException e) {
            Problem problem = e.problems().get(0);
            throw new TemplateException(problem.message()).at(problem.location());
        }
        Parsed parsed = files.get(file);
        if (parsed == null || !parsed.text().equals(text) || !parsed.syntax().equals(syntax)) {
            parsed = new Parsed(text, syntax, Template.parse(new Source(text, syntax, file.toString(), false)));
            files.put(file, parsed);
        }
        return parsed.template();
    }
}
