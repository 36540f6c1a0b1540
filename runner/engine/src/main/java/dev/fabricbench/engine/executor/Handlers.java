package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.task.Titles;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.variables.PlayScopes;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.Problem;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A play's handlers, to which included roles add their own. */
final class Handlers {
    /** Compared by identity, since two handlers may be written alike. */
    static final class Handler {
        private final Task task;
        private final String name;

        private Handler(Task task, String name) {
            this.task = task;
            this.name = name;
        }

        Task task() {
            return task;
        }

        private boolean isNamed(String notification) {
            return !name.isEmpty()
                    && (name.equals(notification) || task.title(name).equals(notification));
        }

        private boolean listensTo(String topic) {
            return task.keywords().flattened(Keyword.LISTEN).stream()
                    .anyMatch(own -> own.toString().equals(topic));
        }
    }

    private final PlayScopes scopes;
    private final Templates templates;
    private final List<Handler> inRunningOrder = new ArrayList<>();
    private final List<Handler> inSearchOrder = new ArrayList<>();

    Handlers(PlayScopes scopes, Templates templates) {
        this.scopes = scopes;
        this.templates = templates;
    }

    /** Adds the handlers of some files. Those of a later file hide earlier ones of the same name. */
    synchronized void add(List<List<Task>> files) {
        for (List<Task> file : files) {
            List<Handler> handlers = file.stream()
                    .map(task -> new Handler(
                            task, Titles.render(task.name(), templates, scopes.withoutHost(task.ancestry()))))
                    .toList();
            inRunningOrder.addAll(handlers);
            inSearchOrder.addAll(0, handlers);
        }
    }

    synchronized List<Handler> all() {
        return List.copyOf(inRunningOrder);
    }

    /** The handler of this name, and all that listen to it. With none, the run cannot go on. */
    synchronized List<Handler> answering(String notification, Location notifiedAt) {
        List<Handler> found = new ArrayList<>();
        inSearchOrder.stream()
                .filter(handler -> handler.isNamed(notification))
                .findFirst()
                .ifPresent(found::add);
        Set<String> seen = new HashSet<>();
        for (Handler handler : inSearchOrder) {
            if (handler.listensTo(notification) && (handler.name.isEmpty() || seen.add(handler.name))) {
                found.add(handler);
            }
        }
        if (found.isEmpty()) {
            List<String> names =
                    inSearchOrder.stream().map(handler -> handler.name).toList();
            Problem problem = new Problem(notifiedAt, Suggestions.unknown("handler", notification, names));
            throw new ProblemException(ProblemException.Category.CANNOT_START, List.of(problem));
        }
        return found;
    }
}
