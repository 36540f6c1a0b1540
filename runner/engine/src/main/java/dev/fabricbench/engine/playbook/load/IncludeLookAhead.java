package dev.fabricbench.engine.playbook.load;

import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Ancestry;
import dev.fabricbench.engine.playbook.Play;
import dev.fabricbench.engine.playbook.Role;
import dev.fabricbench.engine.playbook.Step;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.Problem;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Loads the dynamic includes whose targets are fixed, and warns of what they would be refused for. It only warns,
 * because a condition may keep every host from the include, and an earlier task may yet write the file.
 */
final class IncludeLookAhead {
    private static final Pattern FOLDER_VARIABLE = Pattern.compile("\\{\\{\\s*(role_path|playbook_dir)\\s*}}");

    private final LoadCache library;
    private final Set<List<?>> visited = new HashSet<>();

    IncludeLookAhead(LoadCache library) {
        this.library = library;
    }

    void check(Play play) {
        Deque<Task> waiting = new ArrayDeque<>(play.tasks().toList());
        play.handlers().forEach(waiting::addAll);

        while (!waiting.isEmpty()) {
            Task task = waiting.poll();
            if (!(task.action() instanceof Action.Include include)) {
                continue;
            }
            Map<String, @Nullable Object> arguments = fixedArguments(include, task.ancestry());
            if (arguments.isEmpty()
                    || !visited.add(List.of(
                            task.location(), arguments, task.ancestry().role().map(Role::directory)))) {
                continue;
            }
            LoadState reading = new LoadState(library);
            Loader.Included included = Loader.read(
                    task.location(),
                    include,
                    arguments,
                    include.inside(),
                    new PlayParts(reading, play.variables(), play.roles()));
            warn(reading, task.location());
            included.steps().stream().flatMap(Step::tasks).forEach(waiting::add);
            included.handlers().forEach(waiting::addAll);
        }
    }

    private void warn(LoadState reading, Location include) {
        for (Problem problem : reading.problems()) {
            // The name of an import may need a loop's item, which the include will have by then.
            if (!problem.message().contains(PlayParts.RESOLVED_EARLY)) {
                library.warnings()
                        .accept(
                                problem.location() == null
                                        ? problem.message()
                                        : problem + " The run fails if it reaches the include at " + include + ".");
            }
        }
    }

    /** The include's arguments, or none if it takes the run to tell what they name. */
    private static Map<String, @Nullable Object> fixedArguments(Action.Include include, Ancestry ancestry) {
        Map<String, @Nullable Object> fixed = new LinkedHashMap<>();
        for (Map.Entry<String, @Nullable Object> argument : include.arguments().entrySet()) {
            Object value =
                    argument.getValue() instanceof String text ? withFolders(text, ancestry) : argument.getValue();
            if (!(value instanceof String text && Templates.isTemplate(text))) {
                fixed.put(argument.getKey(), value);
            } else if (argument.getKey().matches("file|name|tasks_from")) {
                return Map.of();
            }
        }
        return fixed;
    }

    private static String withFolders(String text, Ancestry ancestry) {
        return FOLDER_VARIABLE.matcher(text).replaceAll(variable -> {
            Optional<Path> folder = variable.group(1).equals("role_path")
                    ? ancestry.role().map(Role::directory)
                    : Optional.of(ancestry.playbookDirectory());
            return Matcher.quoteReplacement(folder.map(Path::toString).orElse(variable.group()));
        });
    }
}
