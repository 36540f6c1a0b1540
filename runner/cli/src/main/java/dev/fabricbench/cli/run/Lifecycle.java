package dev.fabricbench.cli.run;

import static java.util.Objects.requireNonNull;

import dev.fabricbench.lab.LabException;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Unforeseen;
import dev.fabricbench.remote.terminal.Terminal;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One command's life: its cancellation, its clean-ups, and the exit code that they all come to. */
public final class Lifecycle {
    private final Terminal screen;
    private final Cancellation cancellation = new Cancellation();
    private final Deque<Runnable> cleanUps = new ArrayDeque<>();
    private final AtomicReference<ExitCode> exitCode = new AtomicReference<>(ExitCode.DONE);
    private volatile Supplier<String> stillCleaningUp = () -> "Still cleaning up. Please wait.";

    private Lifecycle(Terminal screen) {
        this.screen = screen;
    }

    /** Does the work, and then every clean-up, whatever ends the work: an error, a signal or a closed output. */
    public static ExitCode run(Terminal screen, Consumer<Lifecycle> work) {
        Lifecycle life = new Lifecycle(screen);
        screen.whenClosed(() -> life.stop(ExitCode.OUTPUT_CLOSED));
        try (Signals unused = new Signals(life::interrupt)) {
            try {
                life.reporting(() -> work.accept(life));
            } finally {
                life.cleanUp();
            }
        }
        return life.exitCode();
    }

    public Terminal screen() {
        return screen;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    /** Adds a clean-up. They run last first, and one that fails does not keep the others from running. */
    public void defer(Runnable cleanUp) {
        cleanUps.push(cleanUp);
    }

    /** Sets the answer to every signal after the first. None of them stops the clean-ups. */
    public void onFurtherSignals(Supplier<String> answer) {
        stillCleaningUp = answer;
    }

    /** Notes one way in which the command has ended. The gravest becomes its exit code. */
    public void note(ExitCode code) {
        exitCode.accumulateAndGet(code, ExitCode::and);
    }

    /** How the command has ended so far. A clean-up sees what the work and later-deferred clean-ups have noted. */
    public ExitCode exitCode() {
        return requireNonNull(exitCode.get());
    }

    private void interrupt(ExitCode signal) {
        boolean again = cancellation.isCancelled();
        stop(signal);
        screen.progress(again ? stillCleaningUp.get() : "Interrupted. Stopping what is running, then cleaning up.");
    }

    /** Cancels the work, from any thread. */
    void stop(ExitCode reason) {
        note(reason);
        cancellation.cancel();
    }

    private void cleanUp() {
        while (!cleanUps.isEmpty()) {
            reporting(cleanUps.pop());
        }
    }

    private void reporting(Runnable step) {
        try {
            step.run();
        } catch (CancelledException e) {
            if (!cancellation.isCancelled()) {
                note(ExitCode.INTERRUPTED);
            }
        } catch (ProblemException e) {
            e.problems().forEach(problem -> screen.error(problem.toString()));
            note(ExitCode.of(e));
        } catch (UncheckedIOException | LabException e) {
            screen.error(String.valueOf(e.getMessage()));
            note(ExitCode.CANNOT_START);
        } catch (RuntimeException | Error unforeseen) {
            // Thrown on, it would replace the exit code, and so hide a destroy that fails after it.
            note(ExitCode.CANNOT_START);
            screen.error(Unforeseen.explain(unforeseen));
        }
    }
}
