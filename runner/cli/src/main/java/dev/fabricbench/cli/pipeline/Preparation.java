package dev.fabricbench.cli.pipeline;

import dev.fabricbench.cli.run.Lifecycle;
import dev.fabricbench.cli.run.PendingOperations;
import dev.fabricbench.cli.stack.Lock;
import dev.fabricbench.cli.stack.OperationResult;
import dev.fabricbench.cli.stack.SshKey;
import dev.fabricbench.cli.stack.Stack;
import dev.fabricbench.cli.stack.State;
import dev.fabricbench.remote.problem.ProblemException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Makes an empty stack this run's: gives it a new key, opens SSH to the job alone, and leaves a {@link StackClaim}.
 *
 * @param addressService without one, the stack's own {@code allowSshFrom} stays
 */
public record Preparation(Stack stack, RunId run, Optional<URI> addressService, Map<String, String> environment) {
    public void run(Lifecycle life) {
        Optional<String> range = addressService.map(OwnAddress::range);
        if (stack.isOnlyConfigured()) {
            stack.create();
        }
        requireEmpty();

        SshKey key = SshKey.temporary(environment);
        Map<String, String> access = new TreeMap<>(key.configuration());
        range.ifPresent(cidr -> access.put("allowSshFrom", cidr));
        stack.configure(access);

        // Again, to leave another run no time to deploy unseen.
        requireEmpty();
        life.cancellation().throwIfCancelled();
        OperationResult claim = stack.note(StackClaim.message(run, Lock.thisAccount()));
        if (!claim.succeeded()) {
            key.delete();
            throw ProblemException.cannotStart(claim.explain("refresh"));
        }
        life.screen()
                .progress("Claimed " + stack.name() + " for " + run + ", with a new key"
                        + range.map(cidr -> " and SSH open to " + cidr + " only")
                                .orElse("") + ".");
    }

    private void requireEmpty() {
        State state = stack.state();
        PendingOperations.requireNone(state, stack.name());
        if (!state.isEmpty()) {
            String why = state.outputs().hasExpired()
                    ? "it expired at " + state.outputs().expires().orElseThrow()
                    : "someone may be using it";
            throw ProblemException.cannotStart(stack.name() + " is not empty: " + why + ". A pipeline takes only an"
                    + " empty stack, so give it one of its own, or run "
                    + stack.name().command("destroy") + " first.");
        }
    }
}
