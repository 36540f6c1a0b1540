package dev.fabricbench.cli.run;

import dev.fabricbench.cli.stack.OperationResult;
import dev.fabricbench.cli.stack.Stack;
import dev.fabricbench.cli.stack.State;
import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.terminal.Colour;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A stack that the run deploys, destroys or both.
 *
 * @param inPipeline whether the run is a CI job, whose files end with it
 */
public record OwnedStack(String name, StackPlan plan, boolean inPipeline) implements Target {
    @Override
    public Inventory open(Lifecycle life) {
        return new Deployment(Stack.find(Optional.of(name)), plan, life).open(inPipeline);
    }

    @Override
    public Inventory openUnchanged(Lifecycle life) {
        life.screen().progress("This run changes nothing, so it neither deploys nor destroys the stack.");
        Stack stack = Stack.find(Optional.of(name));
        if (plan.up() && (stack.isOnlyConfigured() || stack.state().isEmpty())) {
            life.screen().warn(stack.name() + " is not deployed, so there are no hosts to check.");
            return Inventory.load(List.of());
        }
        return stack.outputs().inventory();
    }

    @Override
    public Optional<Inventory> check(Lifecycle life) {
        if (!plan.up()) {
            return Optional.of(openUnchanged(life));
        }
        life.screen().progress("This run spends nothing. It asks the cloud, and shows what --up would deploy.");
        Stack stack = Stack.find(Optional.of(name));
        // Pulumi previews only a stack that its backend has.
        if (stack.isOnlyConfigured()) {
            stack.create();
            life.screen().progress("Created " + stack.name() + ", empty, from its configuration file.");
        }
        State state = stack.state();
        stack.quote().ifPresent(quote -> Costs.announce(quote, life.screen()));
        Consumer<String> show = line -> life.screen().line(Colour.PLAIN, line);
        OperationResult preview = stack.preview(show, life.cancellation());
        life.cancellation().throwIfCancelled();
        if (!preview.succeeded()) {
            throw ProblemException.cannotStart(preview.explain("preview"));
        }
        preview.closingText().lines().forEach(show);
        if (!state.outputs().describeACluster()) {
            life.screen()
                    .progress("The playbooks are valid, but " + stack.name() + " is not deployed, so they have no nodes"
                            + " to be checked on. To deploy it, run the command without --check.");
            return Optional.empty();
        }
        return Optional.of(stack.outputs().inventory());
    }
}
