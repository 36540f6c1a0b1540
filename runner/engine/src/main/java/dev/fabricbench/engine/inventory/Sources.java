package dev.fabricbench.engine.inventory;

import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.engine.yaml.VariableFiles;
import dev.fabricbench.engine.yaml.Yaml;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells what kind of source an argument of {@code -i} is, and reads it. */
final class Sources {
    private static final Pattern IGNORED_IN_FOLDERS = Pattern.compile(
            "\\..*|host_vars|group_vars|vars_plugins|.*(~|\\.(pyc|pyo|swp|bak|rpm|md|txt|rst|orig|cfg|retry))");
    private static final Pattern YAML_START = Pattern.compile("---.*|\\{.*|[^\\s=\\[]+:(\\s.*)?");

    private Sources() {}

    /** Reads a source, and gives the folder in which its group_vars and host_vars would be. */
    static Optional<Path> read(String source, Definitions into) {
        Path path = Path.of(source);
        if (source.contains(",") && !Files.exists(path)) {
            into.readingFrom(source, "None");
            for (String entry : source.split(",", -1)) {
                if (!entry.isBlank()) {
                    into.addHosts(entry.strip(), Definitions.UNGROUPED, Map.of(), Location.of("-i"));
                }
            }
            return Optional.empty();
        }
        if (!Files.exists(path)) {
            throw ProblemException.cannotStart("the inventory " + source
                    + " does not exist. To name a single host, end it with a comma: -i " + source + ",");
        }
        readPath(path, into);
        return Optional.ofNullable(
                Files.isDirectory(path) ? path : path.toAbsolutePath().getParent());
    }

    private static void readPath(Path path, Definitions into) {
        if (!Files.isDirectory(path)) {
            readFile(path, into);
            return;
        }
        for (Path entry : TextFiles.list(path)) {
            if (!IGNORED_IN_FOLDERS.matcher(String.valueOf(entry.getFileName())).matches()) {
                readPath(entry, into);
            }
        }
    }

    private static void readFile(Path file, Definitions into) {
        String text = TextFiles.read(file);
        String extension = VariableFiles.extension(file);
        if ((text.startsWith("#!") && Files.isExecutable(file)) || extension.equals(".toml")) {
            throw ProblemException.invalid(
                    Location.of(file.toString()),
                    "inventory scripts and TOML are not supported. " + YamlInventory.CONVERT);
        }
        Path absolute = file.toAbsolutePath().normalize();
        into.readingFrom(absolute.toString(), String.valueOf(absolute.getParent()));
        if ((!extension.isEmpty() && VariableFiles.mayBeYaml(file)) || startsLikeYaml(text)) {
            YamlInventory.read(Yaml.parse(text, file.toString()), into);
        } else {
            new IniInventory(file.toString(), into).read(text);
        }
    }

    private static boolean startsLikeYaml(String text) {
        for (String line : text.split("\n", -1)) {
            if (!line.isBlank() && !IniInventory.isComment(line.strip())) {
                return YAML_START.matcher(line.strip()).matches();
            }
        }
        return false;
    }
}
