package dev.fabricbench.engine.config;

import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds and reads ansible.cfg, as Ansible does with Python's ConfigParser. */
final class ConfigFile {
    private static final String NAME = "ansible.cfg";
    private static final Pattern SECTION = Pattern.compile("\\[(.+)].*");
    private static final Pattern ENTRY = Pattern.compile("([^=:]+)[=:](.*)");
    private static final Pattern COMMENT = Pattern.compile("^\\s*#.*|(?:^|\\s);.*");

    private ConfigFile() {}

    /** The file that ANSIBLE_CONFIG names, or else that of the working directory. */
    static Optional<Path> findChosen(Map<String, String> environment, Path directory, Consumer<String> warnings) {
        Optional<Path> named = Optional.ofNullable(environment.get("ANSIBLE_CONFIG"))
                .filter(name -> !name.isEmpty())
                .map(name -> ConfigPaths.resolve(name, directory, directory, environment))
                .map(path -> Files.isDirectory(path) ? path.resolve(NAME) : path);
        if (named.isPresent()) {
            if (Files.isReadable(named.get())) {
                return named;
            }
            warnings.accept("ANSIBLE_CONFIG names " + named.get() + ", which cannot be read, so it is passed over.");
        }
        Path here = directory.resolve(NAME);
        if (Files.isReadable(here) && isWorldWritable(directory)) {
            warnings.accept(
                    here + " is not read, because anyone may write to its folder. To use it, set ANSIBLE_CONFIG.");
            return Optional.empty();
        }
        return Optional.of(here).filter(Files::isReadable);
    }

    /** The user's own file, or else the machine's. */
    static Optional<Path> findGlobal(Map<String, String> environment, Path directory) {
        return Stream.of("~/.ansible.cfg", "/etc/ansible/ansible.cfg")
                .map(name -> ConfigPaths.resolve(name, directory, directory, environment))
                .filter(Files::isReadable)
                .findFirst();
    }

    /** Gives the values by "section.key". */
    static Map<String, ConfigValue> parse(String text, String source) {
        Map<String, ConfigValue> values = new LinkedHashMap<>();
        Map<String, StringBuilder> continuations = new HashMap<>();
        String section = null;
        String open = null;
        int openIndent = 0;
        int number = 0;
        for (String written : text.lines().toList()) {
            Location location = new Location(source, ++number);
            // Python takes a no-break space for white space, and Java does not.
            String spaced = written.replace('\u00a0', ' ');
            String line = COMMENT.matcher(spaced).replaceFirst("").strip();
            if (line.isEmpty()) {
                continue;
            }
            int indent = spaced.length() - spaced.stripLeading().length();
            Matcher heading = SECTION.matcher(line);
            Matcher entry = ENTRY.matcher(line);
            if (open != null && indent > openIndent) {
                continuations
                        .computeIfAbsent(open, key -> new StringBuilder())
                        .append('\n')
                        .append(line);
            } else if (heading.matches()) {
                section = heading.group(1);
                open = null;
            } else if (section != null && entry.matches()) {
                String key = entry.group(1).strip().toLowerCase(Locale.ROOT);
                open = section + "." + key;
                openIndent = indent;
                if (values.put(open, new ConfigValue(key, entry.group(2).strip(), location)) != null) {
                    throw ProblemException.invalid(
                            location, "'" + key + "' is set twice in [" + section + "]. Remove one.");
                }
            } else {
                throw ProblemException.invalid(
                        location,
                        section == null
                                ? "a setting needs a section above it, such as [defaults]."
                                : "the line is neither 'key = value' nor a [section]. Start a comment with #.");
            }
        }
        continuations.forEach((key, rest) -> values.computeIfPresent(
                key, (same, start) -> new ConfigValue(start.name(), (start.text() + rest).strip(), start.location())));
        return values;
    }

    private static boolean isWorldWritable(Path directory) {
        try {
            return Files.getPosixFilePermissions(directory).contains(PosixFilePermission.OTHERS_WRITE);
        } catch (IOException e) {
            return true;
        }
    }
}
