package dev.fabricbench.engine.yaml;

import dev.fabricbench.remote.problem.ProblemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Files of variables: vars_files, a role's defaults and vars, group_vars and host_vars. */
public final class VariableFiles {
    private static final List<String> EXTENSIONS = List.of("", ".yml", ".yaml", ".json");

    private VariableFiles() {}

    /** Reads a file that holds a mapping of variables, or nothing. */
    public static Map<String, @Nullable Object> read(Path file) {
        YamlNode node = Yaml.read(file);
        if (node instanceof YamlNode.Mapping mapping) {
            return mapping.byName();
        }
        if (node.value() == null) {
            return Map.of();
        }
        throw ProblemException.invalid(
                node.location(), "a file of variables must hold a mapping, with lines such as 'name: value'.");
    }

    /** Reads and merges the files that {@link #find} gives. Later files win. */
    public static Map<String, @Nullable Object> read(Path folder, String name) {
        Map<String, @Nullable Object> variables = new LinkedHashMap<>();
        for (Path file : find(folder, name)) {
            variables.putAll(read(file));
        }
        return Collections.unmodifiableMap(variables);
    }

    /** Finds the first of NAME, NAME.yml, NAME.yaml and NAME.json. A folder stands for all files in it. */
    public static List<Path> find(Path folder, String name) {
        for (String extension : EXTENSIONS) {
            Path candidate = folder.resolve(name + extension);
            if (Files.exists(candidate)) {
                return Files.isDirectory(candidate) ? filesIn(candidate) : List.of(candidate);
            }
        }
        return List.of();
    }

    /** Tells whether a file's name has an extension of YAML or JSON, or none. */
    public static boolean mayBeYaml(Path file) {
        return EXTENSIONS.contains(extension(file));
    }

    /** Gives the end of a file's name from its last dot, or nothing. */
    public static String extension(Path file) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        return dot <= 0 ? "" : name.substring(dot);
    }

    private static List<Path> filesIn(Path folder) {
        List<Path> files = new ArrayList<>();
        for (Path entry : TextFiles.list(folder)) {
            String name = String.valueOf(entry.getFileName());
            if (name.startsWith(".") || name.endsWith("~")) {
                continue;
            }
            if (Files.isDirectory(entry) && extension(entry).isEmpty()) {
                files.addAll(filesIn(entry));
            } else if (Files.isRegularFile(entry) && mayBeYaml(entry)) {
                files.add(entry);
            }
        }
        return files;
    }
}
