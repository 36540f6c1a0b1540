package dev.fabricbench.engine.inventory;

import static dev.fabricbench.remote.problem.ProblemException.Category.CANNOT_START;

import dev.fabricbench.engine.yaml.PythonLiteral;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Problems;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an inventory in INI form. */
final class IniInventory {
    private static final Pattern SECTION = Pattern.compile("\\[([^:\\]\\s]+)(?::(\\w+))?]\\s*(?:#.*)?");
    private static final Pattern GROUP_NAME = Pattern.compile("([^:\\]\\s]+)\\s*(?:#.*)?");
    private static final Pattern TRAILING_COMMENT = Pattern.compile("\\s[#;]");
    private static final List<String> KINDS = List.of("hosts", "vars", "children");

    private final String file;
    private final Definitions into;
    private final Set<String> declared;
    private final Map<String, Location> mentioned = new LinkedHashMap<>();
    private final Map<String, List<String>> waitingParents = new HashMap<>();
    private String group = Definitions.UNGROUPED;
    private String kind = "hosts";

    IniInventory(String file, Definitions into) {
        this.file = file;
        this.into = into;
        this.declared = new HashSet<>(into.groups().keySet());
    }

    static boolean isComment(String line) {
        return line.startsWith("#") || line.startsWith(";");
    }

    void read(String text) {
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            // Ansible strips the no-break spaces that text copied from a web page carries.
            String line = lines.get(i).replaceAll("^[\\s\\h]+|(?<![\\s\\h])[\\s\\h]+$", "");
            if (!line.isEmpty() && !isComment(line)) {
                readLine(line, new Location(file, i + 1));
            }
        }
        Problems problems = new Problems();
        for (Map.Entry<String, Location> use : mentioned.entrySet()) {
            if (!declared.contains(use.getKey())) {
                problems.add(
                        use.getValue(),
                        Suggestions.unknown("group", use.getKey(), declared) + " A group needs a section ["
                                + use.getKey() + "].");
            }
        }
        problems.throwIfAny(CANNOT_START);
    }

    private void readLine(String line, Location location) {
        Matcher section = SECTION.matcher(line);
        if (section.matches()) {
            startSection(section.group(1), Objects.requireNonNullElse(section.group(2), "hosts"), location);
        } else if (line.startsWith("[") && line.endsWith("]")) {
            throw ProblemException.invalid(
                    location, "invalid section " + line + ". A group's name cannot hold spaces.");
        } else if (kind.equals("hosts")) {
            readHost(line, location);
        } else if (kind.equals("vars")) {
            if (assign(line, into.group(group).variables(), location) instanceof String value
                    && line.endsWith(value)
                    && TRAILING_COMMENT.matcher(value).find()) {
                into.warnings()
                        .add(location + ": as in Ansible, what looks like a comment is part of this value."
                                + " Move it to a line of its own, or quote the value.");
            }
        } else {
            readChild(line, location);
        }
    }

    private void startSection(String name, String sectionKind, Location location) {
        if (!KINDS.contains(sectionKind)) {
            throw ProblemException.invalid(location, Suggestions.unknown("kind of section", sectionKind, KINDS));
        }
        group = name;
        kind = sectionKind;
        into.group(name);
        if (kind.equals("vars")) {
            mentioned.putIfAbsent(name, location);
            return;
        }
        declared.add(name);
        // A child named before its own section joins its parents only now, which decides the order of hosts.
        for (String parent : waitingParents.getOrDefault(name, List.of())) {
            into.addChild(parent, name, location);
        }
    }

    private void readHost(String line, Location location) {
        List<String> words = IniWords.split(line, location);
        if (words.get(0).isEmpty() || words.get(0).contains("=") || words.get(0).matches("[^:]*:")) {
            throw ProblemException.invalid(
                    location,
                    "expected a host's name at the start of the line. A group's variables go under [" + group
                            + ":vars].");
        }
        Map<String, @Nullable Object> variables = new LinkedHashMap<>();
        for (String word : words.subList(1, words.size())) {
            assign(word, variables, location);
        }
        into.addHosts(words.get(0), group, variables, location);
    }

    private void readChild(String line, Location location) {
        Matcher name = GROUP_NAME.matcher(line);
        if (!name.matches()) {
            throw ProblemException.invalid(location, "expected one group's name under [" + group + ":children].");
        }
        String child = name.group(1);
        mentioned.putIfAbsent(child, location);
        if (into.groups().containsKey(child)) {
            into.addChild(group, child, location);
        } else {
            waitingParents.computeIfAbsent(child, unused -> new ArrayList<>()).add(group);
        }
    }

    private static @Nullable Object assign(
            String assignment, Map<String, @Nullable Object> variables, Location location) {
        int equals = assignment.indexOf('=');
        if (equals <= 0) {
            // The text is not repeated: it may be part of a password.
            throw ProblemException.invalid(
                    location, "expected name=value. On a host's line, quote a value that holds spaces.");
        }
        Object value =
                PythonLiteral.parseOrKeep(assignment.substring(equals + 1).strip());
        variables.put(assignment.substring(0, equals).strip(), value);
        return value;
    }
}
