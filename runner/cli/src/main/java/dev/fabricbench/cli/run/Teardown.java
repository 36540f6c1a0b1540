package dev.fabricbench.cli.run;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.cli.stack.Lock;
import dev.fabricbench.cli.stack.OperationResult;
import dev.fabricbench.cli.stack.Stack;
import dev.fabricbench.cli.stack.StackName;
import dev.fabricbench.cli.stack.State;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.terminal.Terminal;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Destroys a stack, and believes only its state that nothing is left. */
public final class Teardown {
    /** A cloud often frees what a deleted resource held a little later. */
    private static final List<Duration> PAUSES = List.of(Duration.ZERO, Duration.ofSeconds(3), Duration.ofSeconds(15));

    private enum Attempt {
        EMPTIED,
        FAILED,
        HOPELESS
    }

    private final Stack stack;
    private final StackName name;
    private final Lifecycle life;
    private final Terminal screen;
    private final Predicate<Lock> leftEarlier;
    private final List<Long> ownProcesses = new ArrayList<>();
    private Optional<State> remains = Optional.empty();

    public Teardown(Stack stack, Lifecycle life) {
        this(stack, life, lock -> false);
    }

    /** For a run that began elsewhere, and can tell a lock that it left there. */
    public Teardown(Stack stack, Lifecycle life, Predicate<Lock> leftEarlier) {
        this.leftEarlier = leftEarlier;
        this.stack = stack;
        this.name = stack.name();
        this.life = life;
        this.screen = life.screen();
    }

    /** Notes an operation of this run. If it died holding the lock, that lock is ours to clear. */
    void after(OperationResult operation) {
        ownProcesses.add(operation.pid());
    }

    /** Returns whether the stack is now empty. If not, it has said what remains, and the command exits 12. */
    public boolean run() {
        boolean emptied = false;
        try {
            emptied = persist();
            return emptied;
        } finally {
            life.note(emptied ? ExitCode.DONE : ExitCode.DESTROY_FAILED);
        }
    }

    private boolean persist() {
        for (Duration pause : PAUSES) {
            if (!pause.isZero()) {
                screen.progress("Trying again in " + pause.toSeconds() + " s.");
                new Cancellation().sleep(pause);
            }
            Attempt attempt = attempt();
            if (attempt == Attempt.EMPTIED) {
                screen.progress("Destroyed " + name + ": nothing is left.");
                return true;
            }
            if (attempt == Attempt.HOPELESS) {
                break;
            }
        }
        screen.error("destroy failed, and resources of " + name + " may still be billed.\n" + whatRemains());
        return false;
    }

    static String list(List<String> items) {
        return items.stream().map(item -> item.indent(2)).collect(joining());
    }

    private Attempt attempt() {
        try {
            OperationResult outcome = destroy();
            if (outcome.refusal()
                    .filter(leftEarlier.or(lock -> lock.wasLeftBy(ownProcesses)))
                    .isPresent()) {
                screen.progress("Pulumi died holding the lock. Clearing it.");
                stack.breakLock();
                outcome = destroy();
            }
            State state = stack.state();
            remains = Optional.of(state);
            if (state.isEmpty()) {
                return Attempt.EMPTIED;
            }
            if (!outcome.succeeded()) {
                screen.error(outcome.explain("destroy"));
            }
            // Waiting for another run's lock would end in destroying what that run has just deployed.
            Optional<Lock> foreignLock = outcome.refusal();
            return foreignLock.isPresent() || state.resources().isEmpty() ? Attempt.HOPELESS : Attempt.FAILED;
        } catch (ProblemException | UncheckedIOException e) {
            screen.error(String.valueOf(e.getMessage()));
            return Attempt.FAILED;
        }
    }

    private OperationResult destroy() {
        OperationResult outcome = stack.destroy(screen::progress);
        after(outcome);
        return outcome;
    }

    private String whatRemains() {
        String plainly = "pulumi destroy" + name.option();
        if (remains.isEmpty()) {
            return "Its state cannot be read. Once it can, run:\n  " + plainly;
        }
        State state = remains.get();
        StringBuilder text = new StringBuilder();
        if (!state.resources().isEmpty()) {
            text.append("These remain:\n" + list(state.resources()));
            text.append("Remove them with:\n"
                    + state.outputs().teardown().orElse(plainly).indent(2));
        }
        if (!state.pending().isEmpty()) {
            text.append(
                    "These operations never ended, so Pulumi does not know what they made:\n" + list(state.pending()));
            text.append("To finish, " + PendingOperations.howToClear(name));
        }
        return text.toString().stripTrailing();
    }
}
