package dev.fabricbench.remote.problem;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stops the work because of one or more problems. Its category decides the exit code. */
public final class ProblemException extends RuntimeException {
    public enum Category {
        /** A bad flag, or a missing file, program or cluster. */
        CANNOT_START,
        /** A playbook, or a file that it reads, is invalid. */
        INVALID_PLAYBOOK,
        /** Work that has begun cannot do what it was asked. */
        FAILED
    }

    private final Category category;
    private final List<Problem> problems;

    public ProblemException(Category category, List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(joining("\n")));
        this.category = category;
        this.problems = List.copyOf(problems);
    }

    public static ProblemException cannotStart(String message) {
        return new ProblemException(Category.CANNOT_START, List.of(Problem.of(message)));
    }

    public static ProblemException invalid(@Nullable Location location, String message) {
        return new ProblemException(Category.INVALID_PLAYBOOK, List.of(new Problem(location, message)));
    }

    public static ProblemException failed(String message) {
        return new ProblemException(Category.FAILED, List.of(Problem.of(message)));
    }

    public Category category() {
        return category;
    }

    public List<Problem> problems() {
        return problems;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
