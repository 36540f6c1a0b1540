package dev.fabricbench.cli.pipeline;

import dev.fabricbench.cli.run.ExitCode;
import dev.fabricbench.cli.run.Lifecycle;
import dev.fabricbench.cli.run.Teardown;
import dev.fabricbench.cli.stack.Outputs;
import dev.fabricbench.cli.stack.Stack;
import dev.fabricbench.cli.stack.State;
import dev.fabricbench.cli.stack.Update;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.terminal.Colour;
import java.util.List;

/**
 * Destroys the project's stacks whose deadline has passed, since a deadline stops only the nodes, and what a failed
 * first deployment left. It clears no lock.
 *
 * @param check whether only to say what would be destroyed
 */
public record ExpiredStackReaper(boolean check) {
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
        } else if (!outputs.describeACluster() && state.pending().isEmpty() && Update.neverCameUp(stack.history())) {
            destroy(stack, "its first deployment failed", life);
        } else if (!outputs.describeACluster()) {
            life.screen()
                    .warn(stack.name() + " has resources but no cluster's outputs, so its deadline is unknown. Unless"
                            + " it is being deployed, or is no cluster, remove it with "
                            + stack.name().command("destroy") + ".");
        } else if (!outputs.hasExpired()) {
            String deadline =
                    outputs.expires().map(time -> "expires at " + time).orElse("never expires");
            say(life, "Keeping " + stack.name() + ": it " + deadline + ".");
        } else {
            destroy(stack, "it expired at " + outputs.expires().orElseThrow(), life);
        }
    }

    private void destroy(Stack stack, String reason, Lifecycle life) {
        say(life, (check ? "Would destroy " : "Destroying ") + stack.name() + ": " + reason + ".");
        if (!check) {
            new Teardown(stack, life).run();
        }
    }

    private static void say(Lifecycle life, String line) {
        life.screen().line(Colour.PLAIN, line);
    }
}
