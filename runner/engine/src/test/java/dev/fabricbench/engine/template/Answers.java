package dev.fabricbench.engine.template;

import static dev.fabricbench.engine.template.RecordedCases.FOLDER;

import dev.fabricbench.engine.template.jinja.Jinja;
import dev.fabricbench.engine.template.python.JsonDumps;
import dev.fabricbench.engine.yaml.VariableFiles;
import dev.fabricbench.engine.yaml.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Gives our answer to a case, in the form in which record.py gives Ansible's. */
final class Answers {
    private static final JsonDumps AS_RECORDED = new JsonDumps(null, false, false, ", ", ": ");

    private final Templates templates =
            new Jinja(Map.of("SITE", "orion", "HOME", "/home/user", "PATH", "/usr/bin:/bin"));
    private final Scope scope = Scope.authored(VariableFiles.read(FOLDER.resolve("variables.yaml")))
            .with(Scope.data(VariableFiles.read(FOLDER.resolve("data.json"))))
            .with(Scope.data(
                    Map.of("playbook_dir", FOLDER.toString(), "ansible_search_path", List.of(FOLDER.toString()))));
    private final Path scratch;

    Answers(Path scratch) {
        this.scratch = scratch;
    }

    String to(String text) throws IOException {
        try {
            Object value = evaluate(text.replace("⏎", "\n"));
            return value == Omit.VALUE ? "omitted" : AS_RECORDED.write(value).replace(FOLDER.toString(), "HERE");
        } catch (TemplateException e) {
            return e.isUndefined() ? "undefined" : "error";
        } catch (RuntimeException e) {
            return "a crash: " + e;
        }
    }

    private Object evaluate(String text) throws IOException {
        String[] kindAndText = text.split(": ", 2);
        if (text.startsWith("when: ")) {
            return templates.holds(kindAndText[1], scope);
        } else if (text.startsWith("file: ")) {
            return templates.render(
                    Files.writeString(scratch.resolve("case.j2"), kindAndText[1]), "/etc/case", Syntax.DEFAULT, scope);
        } else if (text.startsWith("with_")) {
            return templates.loop(
                    kindAndText[0].substring("with_".length()),
                    Yaml.parse(kindAndText[1], "case").value(),
                    "debug",
                    scope);
        }
        return templates.resolve(text, scope);
    }
}
