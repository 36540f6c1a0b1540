package dev.fabricbench.engine.module.control;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.Effect;
import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.ControllerFiles;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.PythonRegex;
import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.engine.yaml.VariableFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

final class IncludeVarsModule implements HostModule {
    private static final Option<String> FILE = Option.text("file", "A YAML or JSON file, looked for in `vars/` first.");
    private static final Option<String> DIR =
            Option.text("dir", "A folder whose files are read in the order of their names.");
    private static final Option<String> NAME = Option.text("name", "Put all under this one variable.");
    private static final Option<Long> DEPTH = Option.integer("depth", "How many levels of `dir` to read; 0 is all.")
            .orElse(0L);
    private static final Option<String> FILES_MATCHING =
            Option.text("files_matching", "A regular expression for the names to read.");
    private static final Option<List<String>> IGNORE_FILES =
            Option.texts("ignore_files", "Regular expressions for names to leave out.");
    private static final Option<List<String>> EXTENSIONS = Option.texts(
                    "extensions", "The extensions that files in `dir` may have.")
            .orElse(List.of("yaml", "yml", "json"));
    private static final Option<Boolean> IGNORE_UNKNOWN =
            Option.flag("ignore_unknown_extensions", "Leave out other files instead of failing.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "include_vars", "Loads variables from files on the controller.")
            .freeForm(FILE)
            .options(DIR, NAME, DEPTH, FILES_MATCHING, IGNORE_FILES, EXTENSIONS, IGNORE_UNKNOWN)
            .exactlyOneOf(FILE, DIR)
            .unsupported("hash_behaviour")
            .returns("ansible_facts", "ansible_included_var_files")
            .differs("`dir` is looked for in `vars/` also outside a role.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        List<Path> files = arguments.has(FILE)
                ? List.of(ControllerFiles.find(
                        context, "vars", arguments.get(FILE).strip()))
                : filesIn(ControllerFiles.find(context, "vars", arguments.get(DIR)), arguments);
        Map<String, @Nullable Object> loaded = new LinkedHashMap<>();
        files.forEach(file -> loaded.putAll(VariableFiles.read(file)));
        Map<String, @Nullable Object> variables =
                arguments.findFilled(NAME).isPresent() ? Collections.singletonMap(arguments.get(NAME), loaded) : loaded;
        return ModuleResult.ok()
                .with("ansible_facts", variables)
                .with(
                        "ansible_included_var_files",
                        files.stream().map(Path::toString).toList())
                .withEffect(new Effect.IncludeVariables(variables));
    }

    /** Folders come in the order of their whole paths as text, as in Ansible. */
    private static List<Path> filesIn(Path root, ModuleArguments arguments) {
        return folders(root, List.of(), arguments.get(DEPTH))
                .sorted(Comparator.comparing(Path::toString))
                .flatMap(folder -> TextFiles.list(folder).stream())
                .filter(entry -> Files.isRegularFile(entry) && isWanted(entry, arguments))
                .toList();
    }

    /** Follows links, but not back into a folder on the way here. */
    private static Stream<Path> folders(Path folder, List<Path> entered, long depth) {
        Path real = ControllerFiles.realPath(folder);
        if (entered.contains(real) || (depth > 0 && entered.size() == depth)) {
            return Stream.empty();
        }
        List<Path> deeper = Stream.concat(entered.stream(), Stream.of(real)).toList();
        return Stream.concat(
                Stream.of(folder),
                TextFiles.list(folder).stream()
                        .filter(Files::isDirectory)
                        .flatMap(inside -> folders(inside, deeper, depth)));
    }

    private static boolean isWanted(Path file, ModuleArguments arguments) {
        String name = file.getFileName().toString();
        if (!PythonRegex.compile(arguments.find(FILES_MATCHING).orElse("")).isIn(name)
                || arguments.get(IGNORE_FILES).stream()
                        .anyMatch(ignored -> PythonRegex.compile(ignored + "$").isIn(name))) {
            return false;
        }
        boolean known = arguments.get(EXTENSIONS).contains(StringUtils.substringAfterLast(name, "."));
        if (!known && !arguments.get(IGNORE_UNKNOWN)) {
            throw failed(file + " has none of the extensions " + String.join(", ", arguments.get(EXTENSIONS))
                    + ". Set 'ignore_unknown_extensions' to leave it out.");
        }
        return known;
    }
}
