package dev.fabricbench.engine.playbook;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a task takes from the play, roles, includes and blocks around it, with its own keywords and vars on top.
 *
 * @param variables the {@code vars} of blocks, imports, includes and the task
 * @param parameters the {@code vars} and loop items of dynamic includes, which outrank set_fact
 * @param files the playbook, then each task file on the way here
 * @param rescuable whether a block around it has a rescue
 */
public record Ancestry(
        Keywords keywords,
        Bindings variables,
        Bindings parameters,
        RoleChain roles,
        List<Path> files,
        boolean rescuable) {

    public static Ancestry of(Path playbook) {
        return new Ancestry(
                Keywords.NONE, Bindings.NONE, Bindings.NONE, RoleChain.NONE, List.of(absolute(playbook)), false);
    }

    public Ancestry with(Keyword keyword, Object value) {
        return with(Map.of(keyword, value));
    }

    public Ancestry with(Map<Keyword, Object> more) {
        return new Ancestry(keywords.with(more), variables, parameters, roles, files, rescuable);
    }

    public Ancestry withVariables(Map<String, @Nullable Object> more) {
        return new Ancestry(keywords, variables.withAuthored(more), parameters, roles, files, rescuable);
    }

    public Ancestry withParameters(Bindings more) {
        return new Ancestry(keywords, variables, parameters.and(more), roles, files, rescuable);
    }

    public Ancestry inRole(Role role) {
        return new Ancestry(keywords, variables, parameters, roles.enter(role), files, rescuable);
    }

    public Ancestry inFile(Path file) {
        List<Path> longer =
                Stream.concat(files.stream(), Stream.of(absolute(file))).toList();
        return new Ancestry(keywords, variables, parameters, roles, longer, rescuable);
    }

    public Ancestry withRescue() {
        return new Ancestry(keywords, variables, parameters, roles, files, true);
    }

    public Optional<Role> role() {
        return roles.current();
    }

    public Path playbookDirectory() {
        return directoryOf(files.get(0));
    }

    /** The folders of the task's file and of the files that led to it, the nearest first. */
    public List<Path> directories() {
        List<Path> directories = new ArrayList<>();
        files.forEach(file -> directories.add(0, directoryOf(file)));
        return directories;
    }

    /** Where modules and lookups look for the user's files: {@code ansible_search_path}. */
    public List<Path> searchPath() {
        List<Path> path = new ArrayList<>();
        roles.roles().forEach(role -> path.add(0, role.directory()));
        path.add(directoryOf(files.get(files.size() - 1)));
        path.add(playbookDirectory());
        return path.stream().distinct().toList();
    }

    private static Path directoryOf(Path file) {
        return requireNonNull(file.getParent());
    }

    private static Path absolute(Path file) {
        return file.toAbsolutePath().normalize();
    }
}
