package dev.fabricbench.engine.playbook;

import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.yaml.VariableFiles;
import dev.fabricbench.remote.problem.ProblemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A play's {@code vars} and {@code vars_files}. The files' names may be templates, and so differ between hosts. */
public final class PlayVariables {
    private final Scope defaults;
    private final Scope inline;
    private final List<List<Object>> files;
    private final Path directory;
    private final Map<String, Optional<Scope>> contents = new ConcurrentHashMap<>();

    /** All other variables outrank the defaults. Each entry of the files lists alternatives, of which the first that exists is read. */
    public PlayVariables(
            Map<String, String> defaults,
            Map<String, @Nullable Object> inline,
            List<List<Object>> files,
            Path directory) {
        this.defaults = Scope.authored(defaults);
        this.inline = Scope.authored(inline);
        this.files = List.copyOf(files);
        this.directory = directory;
    }

    /**
     * Lays the variables over lower ones. As in Ansible, a file is passed over if it is missing, or while its name
     * needs a variable that is not yet defined.
     *
     * @param upper variables that outrank the play's, which file names may also use
     */
    public Scope over(Scope lower, Scope upper, Templates templates) {
        Scope scope = defaults.with(lower).with(inline);
        for (List<Object> alternatives : files) {
            Optional<Scope> found = firstOf(alternatives, scope.with(upper), templates);
            scope = found.isPresent() ? scope.with(found.get()) : scope;
        }
        return scope;
    }

    /** The entries that name no file whatever the variables are. */
    public List<List<Object>> missingFiles() {
        return files.stream()
                .filter(alternatives -> alternatives.stream()
                        .map(Object::toString)
                        .allMatch(name ->
                                !Templates.isTemplate(name) && locate(name).isEmpty()))
                .toList();
    }

    private Optional<Scope> firstOf(List<Object> alternatives, Scope scope, Templates templates) {
        try {
            return alternatives.stream()
                    .map(name -> String.valueOf(templates.resolve(name, scope)))
                    .flatMap(name -> contents.computeIfAbsent(name, this::read).stream())
                    .findFirst();
        } catch (TemplateException e) {
            if (e.isUndefined()) {
                return Optional.empty();
            }
            throw ProblemException.invalid(null, "vars_files: " + e.getMessage());
        }
    }

    private Optional<Scope> read(String name) {
        return locate(name).map(file -> Scope.authored(VariableFiles.read(file)));
    }

    private Optional<Path> locate(String name) {
        Path file = UserPaths.expand(name);
        return Stream.of(directory.resolve("vars").resolve(file), directory.resolve(file))
                .filter(Files::isRegularFile)
                .findFirst();
    }
}
