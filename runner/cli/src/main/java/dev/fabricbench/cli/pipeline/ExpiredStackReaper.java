package dev.fabricbench.cli.pipeline;

import static java.util.function.Predicate.not;

import dev.fabricbench.cli.run.ExitCode;
import dev.fabricbench.cli.run.Lifecycle;
import dev.fabricbench.cli.run.Teardown;
import dev.fabricbench.cli.stack.Lock;
import dev.fabricbench.cli.stack.Outputs;
import dev.fabricbench.cli.stack.Stack;
import dev.fabricbench.cli.stack.State;
import dev.fabricbench.cli.stack.Update;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.terminal.Colour;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Destroys the project's stacks whose deadline has passed, since a deadline stops only the nodes, and what a failed
 * first deployment left. The only lock that it clears is that of a first deployment that was killed.
 *
 * @param check whether only to say what would be destroyed
 * @param inPipeline whether this is a CI job, which cannot see the processes of other jobs
 */
public record ExpiredStackReaper(boolean check, boolean inPipeline) {
    /** No deployment takes this long, and GitHub ends any job by then. */
    private static final Duration LONGEST_DEPLOYMENT = Duration.ofHours(6);

    public void run(Lifecycle life) {
        List<Stack> stacks = Stack.deployed();
        if (stacks.isEmpty()) {
            say(life, "No stack of this project is deployed.");
        }
        for (Stack stack : stacks) {
            life.cancellation().throwIfCancelled();
            try {
                visit(stack, life);
            } catch (ProblemException unreadable) {
                life.screen().error(unreadable.getMessage());
                life.note(ExitCode.of(unreadable));
            }
        }
    }

    private void visit(Stack stack, Lifecycle life) {
        State state = stack.state();
        Outputs outputs = state.outputs();
        if (state.isEmpty()) {
            say(life, "Keeping " + stack.name() + ": it is empty.");
        } else if (!outputs.describeACluster()) {
            visitUnfinished(stack, life);
        } else if (!outputs.hasExpired()) {
            String deadline =
                    outputs.expires().map(time -> "expires at " + time).orElse("never expires");
            say(life, "Keeping " + stack.name() + ": it " + deadline + ".");
        } else {
            destroy(stack, "it expired at " + outputs.expires().orElseThrow(), lock -> false, life);
        }
    }

    /** A folder or a bucket has no history of a deployment that was killed: only its lock and its pending operations. */
    private void visitUnfinished(Stack stack, Lifecycle life) {
        Optional<Lock> lock = stack.lock();
        // Read after the lock, since a deployment that held it may just have ended well.
        State state = stack.state();
        List<Update> deployments = Update.sinceEmpty(stack.history());
        boolean killed = lock.isPresent() || !state.pending().isEmpty();
        if (lock.filter(not(this::isAbandoned)).isPresent()) {
            life.screen()
                    .warn("the first deployment of " + stack.name() + " may still be running, so it is kept: "
                            + lock.get().advice(stack.name()));
        } else if (state.outputs().describeACluster()) {
            say(life, "Keeping " + stack.name() + ": it has just been deployed.");
        } else if ((killed || !deployments.isEmpty()) && deployments.stream().allMatch(Update::isFailedDeployment)) {
            destroy(stack, "its first deployment " + (killed ? "was killed" : "failed"), this::isAbandoned, life);
        } else {
            life.screen()
                    .warn(stack.name() + " has resources but no cluster's outputs, so its deadline is unknown. Unless"
                            + " it is being deployed, or is no cluster, remove it with "
                            + stack.name().command("destroy") + ".");
        }
    }

    private boolean isAbandoned(Lock lock) {
        return lock.isAbandoned(LONGEST_DEPLOYMENT, !inPipeline);
    }

    private void destroy(Stack stack, String reason, Predicate<Lock> mayClear, Lifecycle life) {
        say(life, (check ? "Would destroy " : "Destroying ") + stack.name() + ": " + reason + ".");
        if (!check) {
            new Teardown(stack, life, mayClear).run();
        }
    }

    private static void say(Lifecycle life, String line) {
        life.screen().line(Colour.PLAIN, line);
    }
}
