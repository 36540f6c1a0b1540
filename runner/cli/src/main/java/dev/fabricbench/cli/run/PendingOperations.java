package dev.fabricbench.cli.run;

import dev.fabricbench.cli.stack.StackName;
import dev.fabricbench.cli.stack.State;
import dev.fabricbench.remote.problem.ProblemException;

/** Operations that Pulumi began and never ended. No destroy clears them, since it cannot know what they made. */
public final class PendingOperations {
    private PendingOperations() {}

    public static void requireNone(State state, StackName name) {
        if (!state.pending().isEmpty()) {
            throw ProblemException.cannotStart(name
                    + " has pending operations, so another run is at work on it or was killed:\n"
                    + Teardown.list(state.pending()) + "If no run is at work, " + howToClear(name));
        }
    }

    static String howToClear(StackName name) {
        return "delete in the cloud whatever they made, clear a stale lock with " + name.command("cancel")
                + ", and clear the operations with " + name.command("refresh --clear-pending-creates --yes") + ".";
    }
}
