package dev.fabricbench.engine.module.facts;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.JsonDumps;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The host's own facts, from files that hold or print JSON or INI. */
final class LocalFacts {
    private LocalFacts() {}

    static void addTo(Map<String, @Nullable Object> facts, RawFacts survey) {
        Map<String, @Nullable Object> local = new TreeMap<>();
        for (String name : survey.namesBetween("local/", ".fact")) {
            String failure = survey.text("failed/" + name + ".fact");
            if (!failure.isEmpty()) {
                local.put(name, failure);
                continue;
            }
            String text = survey.text("local/" + name + ".fact");
            try {
                local.put(name, JsonDumps.parse(text));
            } catch (ProblemException | TemplateException notJson) {
                local.put(
                        name,
                        IniFacts.parse(text)
                                .orElse("error loading facts as JSON or ini - please check content: " + name
                                        + ".fact"));
            }
        }
        facts.put("local", local);
    }
}
