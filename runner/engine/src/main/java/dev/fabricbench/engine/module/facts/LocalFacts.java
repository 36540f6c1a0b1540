package dev.fabricbench.engine.module.facts;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.JsonDumps;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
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
                        sections(text)
                                .orElse("error loading facts as JSON or ini - please check content: " + name
                                        + ".fact"));
            }
        }
        facts.put("local", local);
    }

    private static Optional<Object> sections(String text) {
        Map<String, Map<String, String>> sections = new LinkedHashMap<>();
        Map<String, String> section = null;
        for (String line : text.lines().map(String::strip).toList()) {
            String[] pair = line.split("\\s*[=:]\\s*", 2);
            if (line.isEmpty() || line.startsWith("#") || line.startsWith(";")) {
                continue;
            }
            if (line.startsWith("[") && line.endsWith("]")) {
                section =
                        sections.computeIfAbsent(line.substring(1, line.length() - 1), unused -> new LinkedHashMap<>());
            } else if (section != null && pair.length == 2) {
                section.put(pair[0].toLowerCase(Locale.ROOT), pair[1]);
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(sections);
    }
}
