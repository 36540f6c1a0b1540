package dev.fabricbench.cli.run;

import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Bindings;
import dev.fabricbench.engine.playbook.Play;
import dev.fabricbench.engine.playbook.Playbook;
import dev.fabricbench.engine.playbook.Step;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.playbook.load.Loader;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds our own steps in playbooks, also behind an include that names its file or role outright. */
record OwnSteps(List<Playbook> playbooks, Loader loader) {
    static boolean isOwn(Task task) {
        return task.action() instanceof Action.Call call && call.name().startsWith("fabricbench.");
    }

    static boolean isSweep(Task task) {
        return isOwn(task)
                && task.action() instanceof Action.Call call
                && (call.arguments().containsKey("pairs") || call.arguments().containsKey("duration"));
    }

    /** Whether only the run will tell which tasks it includes. */
    static boolean isOpaque(Task task) {
        return task.action() instanceof Action.Include include
                && target(include).contains("{");
    }

    boolean any() {
        return tasks().anyMatch(OwnSteps::isOwn);
    }

    Stream<Task> tasks() {
        return playbooks.stream().flatMap(playbook -> playbook.plays().stream()).flatMap(play -> tasks(play).stream());
    }

    List<Task> tasks(Play play) {
        List<Task> tasks = new ArrayList<>(play.tasks().toList());
        Set<String> opened = new HashSet<>();
        for (int index = 0; index < tasks.size(); index++) {
            Task task = tasks.get(index);
            if (task.action() instanceof Action.Include include
                    && !isOpaque(task)
                    && opened.add(task.location().toString())) {
                tasks.addAll(included(task, include, play));
            }
        }
        return tasks;
    }

    private List<Task> included(Task task, Action.Include include, Play play) {
        try {
            return loader
                    .include(
                            task.location(),
                            include,
                            include.arguments(),
                            Bindings.NONE,
                            play.variables(),
                            play.roles())
                    .steps()
                    .stream()
                    .flatMap(Step::tasks)
                    .toList();
        } catch (ProblemException reportedIfItIsReached) {
            return List.of();
        }
    }

    private static String target(Action.Include include) {
        return String.valueOf(include.arguments().get(include instanceof Action.IncludeRole ? "name" : "file"));
    }
}
