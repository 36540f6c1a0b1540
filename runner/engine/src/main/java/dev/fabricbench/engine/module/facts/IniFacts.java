package dev.fabricbench.engine.module.facts;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file of local facts as Python's ConfigParser does, with its [DEFAULT] and its {@code %(name)s}. */
final class IniFacts {
    private static final Pattern SECTION = Pattern.compile("\\[(.+)].*");
    private static final Pattern REFERENCE = Pattern.compile("%(?:(%)|\\(([^)]+)\\)s)?");
    private static final String DEFAULTS = "DEFAULT";
    private static final int MOST_NESTED_REFERENCES = 10;

    private IniFacts() {}

    /** The sections; empty if the text is malformed. */
    static Optional<Object> parse(String text) {
        try {
            Map<String, Map<String, String>> sections = sections(text);
            Map<String, String> defaults = sections.getOrDefault(DEFAULTS, Map.of());
            sections.remove(DEFAULTS);
            sections.replaceAll((name, own) -> {
                defaults.forEach(own::putIfAbsent);
                Map<String, String> expanded = new LinkedHashMap<>(own);
                expanded.replaceAll((key, value) -> expand(value, own, 1));
                return expanded;
            });
            return Optional.of(sections);
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    private static Map<String, Map<String, String>> sections(String text) {
        Map<String, Map<String, String>> sections = new LinkedHashMap<>();
        Map<String, String> section = null;
        String key = null;
        int keyIndent = 0;
        for (String written : text.lines().toList()) {
            String line = written.strip();
            if (line.isEmpty() || line.startsWith("#") || line.startsWith(";")) {
                continue;
            }
            int indent = written.indexOf(line);
            Matcher heading = SECTION.matcher(line);
            String[] pair = line.split("\\s*[=:]\\s*", 2);
            if (section != null && key != null && indent > keyIndent) {
                section.merge(key, line, (start, rest) -> start + "\n" + rest);
            } else if (heading.matches() && !sections.containsKey(heading.group(1))) {
                section = new LinkedHashMap<>();
                sections.put(heading.group(1), section);
                key = null;
            } else if (section != null && pair.length == 2 && !section.containsKey(lowerCase(pair[0]))) {
                key = lowerCase(pair[0]);
                keyIndent = indent;
                section.put(key, pair[1]);
            } else {
                throw new IllegalArgumentException("neither a new section nor a new key");
            }
        }
        return sections;
    }

    private static String expand(String value, Map<String, String> section, int depth) {
        return REFERENCE.matcher(value).replaceAll(reference -> {
            if (reference.group(1) != null) {
                return "%";
            }
            String named = reference.group(2) == null ? null : section.get(lowerCase(reference.group(2)));
            if (named == null || depth > MOST_NESTED_REFERENCES) {
                throw new IllegalArgumentException("a % that names no key");
            }
            return Matcher.quoteReplacement(expand(named, section, depth + 1));
        });
    }

    private static String lowerCase(String key) {
        return key.toLowerCase(Locale.ROOT);
    }
}
