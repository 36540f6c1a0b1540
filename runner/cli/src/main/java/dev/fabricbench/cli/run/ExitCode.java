package dev.fabricbench.cli.run;

import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.remote.problem.ProblemException;

/** How a command ended. Where several apply, the one declared last wins. */
public enum ExitCode {
    DONE(0),
    INCONCLUSIVE(11),
    REJECTED(10),
    TASK_FAILED(2),
    CANNOT_START(1),
    INVALID_PLAYBOOK(4),
    UNREACHABLE(4),
    OUTPUT_CLOSED(128 + 13),
    HUNG_UP(128 + 1),
    INTERRUPTED(128 + 2),
    TERMINATED(128 + 15),
    DESTROY_FAILED(12);

    private final int number;

    ExitCode(int number) {
        this.number = number;
    }

    public static ExitCode of(ProblemException problem) {
        return switch (problem.category()) {
            case CANNOT_START -> CANNOT_START;
            case INVALID_PLAYBOOK -> INVALID_PLAYBOOK;
            case FAILED -> TASK_FAILED;
        };
    }

    public static ExitCode of(Verdict verdict) {
        return switch (verdict) {
            case ACCEPT, UNJUDGED -> DONE;
            case INCONCLUSIVE -> INCONCLUSIVE;
            case REJECT -> REJECTED;
        };
    }

    public int number() {
        return number;
    }

    /** The one of the two that a caller should see. */
    public ExitCode and(ExitCode other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
