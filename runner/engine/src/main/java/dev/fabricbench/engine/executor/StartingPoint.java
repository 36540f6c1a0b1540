package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.playbook.Play;
import dev.fabricbench.engine.playbook.Playbook;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.yaml.Glob;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Passes over every task before the one that {@code --start-at-task} names. Tasks have to be offered in order. */
final class StartingPoint implements Predicate<Task> {
    private final String name;
    private boolean reached;

    StartingPoint(Optional<String> name) {
        this.name = name.orElse("");
        this.reached = name.isEmpty();
    }

    /** Refuses a name that no task has, since the run would then do nothing. */
    void check(List<Playbook> playbooks) {
        if (reached) {
            return;
        }
        List<Task> tasks = playbooks.stream()
                .flatMap(playbook -> playbook.plays().stream())
                .flatMap(Play::tasks)
                .toList();
        if (tasks.stream().noneMatch(this::matches)) {
            throw ProblemException.cannotStart("--start-at-task: "
                    + Suggestions.unknown(
                            "task", name, tasks.stream().map(Task::name).toList())
                    + " A task inside a dynamic include cannot be the start.");
        }
    }

    boolean isReached() {
        return reached;
    }

    @Override
    public boolean test(Task task) {
        reached = reached || matches(task);
        return reached;
    }

    private boolean matches(Task task) {
        return Stream.of(task.name(), task.title(task.name()))
                .anyMatch(title ->
                        title.equals(name) || Glob.compile(name).matcher(title).matches());
    }
}
