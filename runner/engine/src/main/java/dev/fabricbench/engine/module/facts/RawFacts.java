package dev.fabricbench.engine.module.facts;

import dev.fabricbench.engine.module.node.Expansion;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The output of survey.sh: the texts of files and commands by name, and the environment. */
record RawFacts(Map<String, String> sections, Map<String, String> environment) {
    private static final Pattern HEADING = Pattern.compile("(?m)^==> (.*) <==$");

    static RawFacts parse(String output) {
        int end = output.indexOf('\0');
        if (end < 0) {
            throw ProblemException.failed("the node's answer about its facts was cut short.");
        }
        Map<String, String> sections = new LinkedHashMap<>();
        List<MatchResult> headings =
                HEADING.matcher(output).region(0, end).results().toList();
        for (int i = 0; i < headings.size(); i++) {
            int next = i + 1 < headings.size() ? headings.get(i + 1).start() : end;
            sections.put(
                    headings.get(i).group(1),
                    output.substring(headings.get(i).end(), next).strip());
        }
        return new RawFacts(sections, Expansion.variables(output.substring(end + 1)));
    }

    /** The section's text, or an empty one. */
    String text(String name) {
        return sections.getOrDefault(name, "");
    }

    /** The words of each line. */
    List<List<String>> rows(String name) {
        return text(name)
                .lines()
                .map(Lines::words)
                .filter(row -> !row.isEmpty())
                .toList();
    }

    List<String> words(String name) {
        return Lines.words(text(name));
    }

    /** Lines of a key, the separator and a value; of equal keys the first counts. */
    Map<String, String> settings(String name, char separator) {
        return Lines.settings(text(name), separator);
    }

    /** What stands between the prefix and the suffix in the names of sections, where that is one path element. */
    List<String> namesBetween(String prefix, String suffix) {
        return sections.keySet().stream()
                .filter(name -> name.startsWith(prefix)
                        && name.substring(prefix.length()).endsWith(suffix))
                .map(name -> name.substring(prefix.length(), name.length() - suffix.length()))
                .filter(name -> !name.contains("/"))
                .toList();
    }

    boolean exists(String path) {
        return words("present").contains(path);
    }
}
