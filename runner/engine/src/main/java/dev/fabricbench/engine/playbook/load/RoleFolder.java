package dev.fabricbench.engine.playbook.load;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.engine.playbook.Ancestry;
import dev.fabricbench.engine.playbook.UserPaths;
import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.engine.yaml.VariableFiles;
import dev.fabricbench.engine.yaml.YamlNode;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A role's files. */
record RoleFolder(LoadState reading, String name, Path directory) {
    /** Looks where Ansible does, and last takes the name as a path. */
    static RoleFolder find(LoadState reading, String name, Ancestry ancestry, Optional<Path> dependent) {
        List<Path> folders =
                new ArrayList<>(List.of(ancestry.playbookDirectory().resolve("roles")));
        folders.addAll(reading.library().rolesPath());
        dependent.map(Path::getParent).ifPresent(folders::add);
        folders.add(ancestry.playbookDirectory());
        Path path = UserPaths.expand(name);
        for (Path folder : folders) {
            if (!name.isBlank() && Files.isDirectory(folder.resolve(path))) {
                return new RoleFolder(
                        reading, name, folder.resolve(path).toAbsolutePath().normalize());
            }
        }
        if (!name.isBlank() && Files.isDirectory(path)) {
            return new RoleFolder(
                    reading,
                    String.valueOf(path.getFileName()),
                    path.toAbsolutePath().normalize());
        }
        List<String> known = folders.stream()
                .filter(Files::isDirectory)
                .flatMap(folder -> TextFiles.list(folder).stream())
                .filter(Files::isDirectory)
                .map(role -> String.valueOf(role.getFileName()))
                .toList();
        throw ProblemException.cannotStart(Suggestions.unknown("role", name, known) + " Looked in "
                + folders.stream().map(Path::toString).collect(joining(", ")) + ".");
    }

    /** Finds main.yml in one of the role's folders, or the file that was asked for in its place. */
    Optional<Path> file(String part, Optional<String> from, Location usedAt) {
        Path folder = directory.resolve(part);
        Optional<Path> found = (from.isPresent()
                        ? Stream.of("", ".yml", ".yaml", ".json")
                        : Stream.of(".yml", ".yaml", ".json", ""))
                .map(extension -> folder.resolve(from.orElse("main") + extension))
                .filter(Files::isRegularFile)
                .findFirst();
        if (found.filter(file -> !file.normalize().startsWith(folder)).isPresent()) {
            reading.invalid(
                    usedAt,
                    part + "_from leads out of " + folder
                            + ". Use include_tasks or include_vars for a file elsewhere.");
            return Optional.empty();
        }
        if (found.isEmpty() && from.isPresent() && (part.equals("tasks") || Files.isDirectory(folder))) {
            reading.invalid(usedAt, "the role '" + name + "' has no file " + part + "/" + from.get() + ".");
        }
        return found;
    }

    /** Reads defaults or vars, which may be one file or a folder of them. */
    Map<String, @Nullable Object> variables(String part, Optional<String> from, Location usedAt) {
        Path folder = directory.resolve(part);
        Path named = folder.resolve(from.orElse("main")).normalize();
        List<Path> files = Files.isDirectory(named) && named.startsWith(folder)
                ? VariableFiles.find(folder, from.orElse("main"))
                : file(part, from, usedAt).stream().toList();
        Map<String, @Nullable Object> variables = new LinkedHashMap<>();
        for (Path file : files) {
            mapping(file, usedAt).ifPresent(mapping -> {
                TemplateCheck.lenient(reading).value(mapping);
                variables.putAll(mapping.byName());
            });
        }
        return Collections.unmodifiableMap(variables);
    }

    /** Reads one key of meta/main.yml. */
    Optional<YamlNode> meta(String key, Location usedAt) {
        return file("meta", Optional.empty(), usedAt)
                .flatMap(file -> mapping(file, usedAt))
                .flatMap(meta -> meta.get(key));
    }

    /** The options that the role declares for an entry point, if it declares that one. */
    Optional<Object> argumentSpec(String entryPoint, Location usedAt) {
        return VariableFiles.find(directory.resolve("meta"), "argument_specs").stream()
                .findFirst()
                .flatMap(file -> mapping(file, usedAt))
                .flatMap(file -> file.get("argument_specs"))
                .or(() -> meta("argument_specs", usedAt))
                .flatMap(specs -> reading.mapping(specs, "'argument_specs'"))
                .flatMap(specs -> specs.get(entryPoint))
                .flatMap(spec -> reading.mapping(spec, "an entry point"))
                .map(spec -> spec.get("options").<Object>map(YamlNode::value).orElse(Map.of()));
    }

    private Optional<YamlNode.Mapping> mapping(Path file, Location usedAt) {
        return reading.attempt(usedAt, () -> reading.library().read(file))
                .flatMap(node -> reading.mapping(node, "this file"));
    }
}
